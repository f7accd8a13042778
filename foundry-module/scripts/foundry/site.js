// What the panel gets from Foundry.
import { h } from "../ui/dom.js";
import { t } from "../ui/strings.js";
import { showTrouble } from "../ui/trouble.js";
import { button } from "../ui/widgets.js";
import { rollInitiative } from "./combat.js";
import { preparedLink } from "./journal.js";
import { mappingSettings, unknownSystemNotice } from "./mapping.js";
import { selfCheck } from "./self-check.js";
import { link, pair, pairing, seat, shareSignOut } from "./session.js";
import { otherTableBanner } from "./table.js";
import { highlight, isInSight, selectTokens } from "./tokens.js";
import { compact, openWindow, useSite } from "./window.js";

/** Before any window opens, since a tab with none must sign out too. */
export function setUpSite() {
  useSite({
    link,
    pairing,
    signOut: shareSignOut(),
    async pair(next, role) {
      if (role !== "gm") throw new Error(t("foundry.notAGmLink"));
      await pair(next);
    },
    preferences: `veilroll ${seat()} habits`,
    version: game.modules.get("veilroll")?.version,
    relayed: !game.user.isGM,
    portraits: true,
    compact,
    open: openWindow,
    point: highlight,
    select: selectTokens,
    inSight: (id) => isInSight(id, link.mirror.character.get(id)?.name),
    preparedLink,
    banner: otherTableBanner,
    shortcuts: () => button(t("foundry.initiative"), rollInitiative, { look: "quiet" }),
    settings: () => h("div.vr-stack.vr-loose", {}, mappingSettings(), selfCheck()),
  });
  const notice = game.user.isGM && unknownSystemNotice();
  if (notice) showTrouble(notice);
}
