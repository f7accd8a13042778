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
    "veilroll.probe": string;
    "veilroll.table": string;
    "veilroll.sheetButtons": boolean;
    "veilroll.compact": boolean;
  }
  interface FlagConfig {
    ChatMessage: { veilroll: { entry: string; probe: string } };
    Actor: { veilroll: { change: string } };
    Combatant: { veilroll: { rolled: number | null; own: boolean } };
    CombatantGroup: { veilroll: { rolled: number | null; own: boolean } };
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
