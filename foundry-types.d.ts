// What the module adds to Foundry, for `tsc --checkJs`.
import type { Entry } from "./foundry-module/scripts/link/mirror.js";
import type { Pairing } from "./foundry-module/scripts/link/pairing.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "veilroll.pairings": Record<string, Pairing | undefined>;
    "veilroll.mapping": string;
    "veilroll.compact": boolean;
  }
  interface FlagConfig {
    ChatMessage: { veilroll: { entry: string } };
    Actor: { veilroll: { change: string } };
    User: { veilroll: { probe: string } };
  }
  namespace Hooks {
    interface HookConfig {
      "veilroll.check": (check: Entry) => void;
      "veilroll.post": (post: Entry) => void;
      "veilroll.status": (status: string) => void;
    }
  }
}
