// The box in which a post with rolls, or a player's proposal, is written.
/** @import { Link } from "../link/link.js" */
/** @import { Input } from "./dom.js" */
import { Refusal } from "../link/link.js";
import { playerName } from "./cast.js";
import { h } from "./dom.js";
import { focusOn, named, selectSpan } from "./screen.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { currentTab } from "./tabs.js";
import { bound, button, hint, select, textArea, ticked, unfolded } from "./widgets.js";

const text = cell("post", "");
const toGm = cell("post to the GM", false);
const chosen = cell("post to", /** @type {string[]} */ ([]));
const speaker = cell("speaker", "");
export const composerOpen = unfolded("composer");

/** @param {Link} link */
export function composer(link) {
  const mine = link.mirror.own;
  const character = (mine.find(({ id }) => id === speaker.get()) ?? mine.at(0))?.id;
  const audience = toGm.get() ? "gm" : "table";
  const to = chosen.get();
  const post = () =>
    send((text) =>
      link.request("post", { text, audience, speaker: character, to: to.length ? to : undefined }),
    );
  /** @param {KeyboardEvent & Input} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    named(event.currentTarget, "post")?.click();
  };
  const choices = mine.map(({ id, name }) => ({ value: id, label: name }));
  const box = {
    placeholder: t("composer.example"),
    "aria-label": t("composer.label"),
    "data-name": "composer",
  };
  return h(
    "div.vr-stack.vr-composer",
    { onkeydown },
    textArea(text, box),
    recipients(link, to),
    h(
      "div.vr-bar",
      {},
      h(
        "div.vr-row.vr-centred",
        {},
        button(t("composer.post"), post, { "data-name": "post" }),
        !to.length && ticked(t("composer.private"), toGm),
      ),
      character &&
        h(
          "div.vr-row.vr-unbroken",
          {},
          mine.length > 1 &&
            select(bound(character, speaker.set), choices, {
              "aria-label": t("composer.character"),
            }),
          button(t("composer.propose"), () =>
            send((text) => link.request("propose", { text, character })),
          ),
        ),
    ),
  );
}

/**
 * One who is ticked stays listed, or the post would go to everyone unawares.
 * @param {Link} link
 * @param {string[]} to
 */
function recipients({ mirror }, to) {
  const players = [...mirror.member.values()].filter(
    ({ role, revoked }) => role === "player" && !revoked,
  );
  const ticks = [...new Set([...players.map(({ user }) => user), ...to])].map((user) => {
    const others = to.filter((other) => other !== user);
    const on = bound(to.includes(user), (now) => chosen.set(now ? [...others, user] : others));
    return ticked(playerName(mirror, user), on, { key: user });
  });
  const group = { role: "group", "aria-label": t("composer.to") };
  return ticks.length > 0 && h("div.vr-row.vr-centred", group, hint(t("composer.to")), ticks);
}

/** @param {string} character */
export function speakAs(character) {
  speaker.set(character);
  show();
}

/**
 * Give back a text that could not be posted, with the fault in it selected.
 * @param {string} typed
 * @param {unknown} error
 * @param {"table" | "gm"} audience
 */
export function restorePost(typed, error, audience) {
  toGm.step((was) => was || audience === "gm");
  text.step((old) => [typed, old].filter(Boolean).join("\n"));
  show(error);
}

/** @param {unknown} [error] */
function show(error) {
  currentTab.set("");
  composerOpen.set(true);
  if (error instanceof Refusal && error.span) selectSpan("composer", error.span);
  else focusOn("composer");
}

/** @param {(text: string) => Promise<unknown>} request */
async function send(request) {
  const sent = text.get();
  if (!sent.trim()) return show();
  try {
    await request(sent);
  } catch (error) {
    show(error);
    throw error;
  }
  text.step((now) => (now.startsWith(sent) ? now.slice(sent.length) : now));
}
