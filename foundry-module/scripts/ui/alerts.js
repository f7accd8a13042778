// For a player who is looking elsewhere when a roll is asked for.
/** @import { Site } from "./site.js" */
import { dependOn, touch } from "./state.js";
import { t } from "./strings.js";
import { bound, ticked } from "./widgets.js";

const NOTES_HZ = [784, 1175];

/** @param {Site} site */
export function followPrompts({ link: { mirror }, preferences }) {
  let [prefix, known] = ["", new Set()];
  const follow = () => {
    const ids = mirror.prompts.map(({ id }) => id);
    if (ids.some((id) => !known.has(id)) && localStorage.getItem(chimeKey(preferences))) chime();
    known = new Set(ids);
    const [old, now] = [
      prefix,
      (prefix = ids.length ? t("prompt.title", { count: ids.length }) : ""),
    ];
    if (old !== now) document.title = now + document.title.replace(old, "");
  };
  mirror.on("state", follow);
  mirror.on("entry", follow);
}

/** @param {Site} site */
export function chimeTick({ preferences }) {
  const key = chimeKey(preferences);
  dependOn(key);
  const set = (/** @type {boolean} */ on) => {
    localStorage.setItem(key, on ? "on" : "");
    touch(key);
    if (on) chime();
  };
  return ticked(t("prompt.chime"), bound(Boolean(localStorage.getItem(key)), set));
}

/** @param {string} preferences */
function chimeKey(preferences) {
  return `${preferences}.chime`;
}

function chime() {
  // Before the first press a browser would hold the sound back, and play it long after its time.
  if (!navigator.userActivation.hasBeenActive) return;
  const audio = new AudioContext();
  for (const [place, frequency] of NOTES_HZ.entries()) {
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + place * 0.14;
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.7);
  }
  setTimeout(() => audio.close(), 1500);
}
