// Each browser animates the dice in its own view, so no one sees more than the bridge sent them.
/** @import { Entry } from "../link/mirror.js" */
import { link } from "./session.js";

const MOST_DICE = 40;

/**
 * @param {number} sides
 * @param {number[]} faces
 */
export function prebuiltRoll(sides, faces) {
  const die = {
    class: "Die",
    number: faces.length,
    faces: sides,
    results: faces.map((result) => ({ result, active: true })),
    evaluated: true,
  };
  const total = faces.reduce((sum, face) => sum + face, 0);
  const data = {
    class: "Roll",
    formula: `${faces.length}d${sides}`,
    terms: [die],
    total,
    evaluated: true,
  };
  return Roll.fromData(/** @type {never} */ (data));
}

/**
 * Never synchronised, which would show it to everyone, and never awaited.
 * @param {Roll.Any} roll
 */
export function animate(roll) {
  /** @type {{showForRoll: (roll: Roll.Any, user: User, synchronize: boolean) => unknown} | undefined} */
  const dice3d = Reflect.get(game, "dice3d");
  dice3d?.showForRoll(roll, game.user, false);
}

export function showDice() {
  link.mirror.on("entry", (entry) => {
    const thrown = diceIn(entry).slice(0, MOST_DICE);
    if (!thrown.length || !firstSight(entry.id)) return;
    for (const sides of new Set(thrown.map((die) => die.sides))) {
      animate(
        prebuiltRoll(
          sides,
          thrown.filter((die) => die.sides === sides).map((die) => die.face),
        ),
      );
    }
  });
}

/** @param {Entry} entry */
function diceIn(entry) {
  if (entry.view === "post") {
    const rolls = entry.parts.filter((part) => typeof part !== "string");
    return rolls.flatMap(({ dice, sides }) => dice.map((face, n) => ({ face, sides: sides[n] })));
  }
  if (!("dice" in entry) || !entry.sides || entry.status !== "rolled") return [];
  if (entry.by_hand || entry.from_post) return [];
  const { sides, dice = [] } = entry;
  // Damage follows the check's one die, in dice whose sides the view does not give.
  return dice.slice(0, "damage" in entry ? 1 : undefined).map((face) => ({ face, sides }));
}

/**
 * Remembered across reloads, so that a check disclosed further later is not thrown again.
 * @param {string} id
 */
function firstSight(id) {
  const key = `veilroll ${game.user.id} animated`;
  const seen = (localStorage.getItem(key) ?? "").split(" ");
  if (seen.includes(id)) return false;
  localStorage.setItem(key, [id, ...seen.slice(0, 999)].join(" "));
  return true;
}
