import { useRef } from "preact/hooks";
import { CHARACTERS, type Character, type Direction, type Scene, SPOTS } from "../protocol";
import type { Sitting } from "./sitting";
import { isFromMemory } from "./tutorial";

/** By spot, then by character. A spot has none while its card's odds are not known. */
type Odds = (number[] | undefined)[];

const STEPS: Record<Direction, number> = { left: 1, across: 3, right: 5 };

export const rotated = (odds: Odds, direction: Direction): Odds => [
  ...odds.slice(-STEPS[direction]),
  ...odds.slice(0, -STEPS[direction]),
];

/** The characters that a card may be, likeliest first. */
export const likeliest = (odds: number[]): { character: Character; chance: number }[] =>
  CHARACTERS.map((character, index) => ({ character, chance: odds[index] ?? 0 }))
    .filter(({ chance }) => chance > 0)
    .sort((a, b) => b.chance - a.chance);

/** Coins, words and other people's looks change nobody's odds. */
const tellsNothing = (scene: Scene) =>
  scene.type === "looked" ? !scene.card : ["turn", "claimed", "paid", "called", "challenged"].includes(scene.type);

/** The server's odds are for the present, so while scenes catch up the last ones shown ride along with their cards. */
export function useOdds({ state, director }: Sitting): Odds | null {
  const shown = useRef<{ odds: Odds | null; upTo: number }>({ odds: null, upTo: 0 });
  const played = director.log.value;
  const upTo = played.at(-1)?.id ?? 0;
  let { odds } = shown.current;
  for (const scene of played.filter(({ id }) => id > shown.current.upTo)) {
    if (scene.type === "dealt") odds = null;
    if (odds && scene.type === "rotated") odds = rotated(odds, scene.direction);
    if (odds && scene.type === "shuffled")
      odds = odds.map((row, index) => (scene.spots.includes(SPOTS[index] ?? "") ? undefined : row));
  }
  shown.current = { odds: director.pending().every(tellsNothing) ? state.odds : odds, upTo };
  const scene = director.scene.value;
  const isHidden = scene?.type === "dealt" || (state.lesson && isFromMemory(scene ? [...played, scene] : played));
  return isHidden ? null : shown.current.odds;
}
