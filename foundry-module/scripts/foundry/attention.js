import { inWords } from "../ui/messages.js";
import { t } from "../ui/strings.js";
import { link, notify } from "./session.js";
import { isOpen, openWindow } from "./window.js";

const MOST_WORDS = 300;

/** Bring up what would otherwise go unseen, since it makes no chat message. */
export function demandAttention() {
  const { mirror } = link;
  if (!game.user.isGM) {
    /** @param {import("../link/mirror.js").Entry} entry */
    const mine = (entry) =>
      entry.view === "post"
        ? entry.audience === "gm"
        : ["can_roll", "can_pick", "private"].some((sign) => sign in entry);
    mirror.on("entry", (entry) => mine(entry) && openWindow());
    mirror.on("state", () => mirror.prompts.length && openWindow());
    mirror.on(
      "proposal",
      (id) => mirror.proposal.get(id ?? "")?.reply !== undefined && openWindow(),
    );
    return;
  }
  mirror.on("proposal", (id) => {
    const proposal = mirror.proposal.get(id ?? "");
    if (proposal && proposal.reply === undefined && !(proposal.terms && isOpen()))
      notify("info", t("foundry.proposed", { name: proposal.name }));
  });
  mirror.on("notice", (id) => {
    const notices = [...mirror.notice.values()].filter((notice) => !id || notice.id === id);
    if (!isOpen()) for (const { text } of notices) notify("warn", inWords(text));
  });
  mirror.on("fact", (id) => {
    const fact = mirror.fact.get(id ?? "");
    if (fact?.due) notify("info", fact.text);
  });
  mirror.on("entry", (entry) => {
    const unseen = entry.view === "post" && entry.audience === "gm" && !isOpen();
    if (!unseen || entry.private || entry.judged) return;
    const words = entry.parts.map((part) =>
      typeof part === "string" ? part : `[${part.text}: ${part.total}]`,
    );
    const text = words.join("").slice(0, MOST_WORDS);
    notify("info", t("foundry.privatePost", { name: entry.character || entry.name, text }), {
      permanent: entry.role === "player",
    });
  });
  link.on(
    "status",
    () =>
      link.status === "refused" &&
      notify("error", t("link.refused", { said: inWords(link.refusal?.message ?? "") })),
  );
}
