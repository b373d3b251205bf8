import { CHARACTERS, type Character, type Direction, isCharacter, SPOTS, type Spot, type State } from "../protocol";
import { likeliest, rotated } from "../sitting/odds";
import { characterName } from "../words/narration";
import { percent, type Words, words } from "../words/phrase";

/** A claim that is less likely than this is called a bluff. */
const HONEST = 0.5;

/** What the player's own odds say about a hinted move. */
export function reason({ odds, players, seat, claim, prompt }: State, move: string): Words | null {
  if (!odds || seat === null) return null;
  const place = (sitter: number) => SPOTS.indexOf(players[sitter]?.spot as Spot);
  const chanceOf = (sitter: number, character: Character) => odds[place(sitter)]?.[CHARACTERS.indexOf(character)] ?? 0;
  const [word, detail] = move.split(" ");

  if (prompt?.question === "challenge" && claim)
    return words("reason.claim", { chance: percent(chanceOf(claim.seat, claim.character)) });
  const character = prompt?.question === "call" ? "minister" : word;
  if (isCharacter(character)) {
    const chance = chanceOf(seat, character);
    const isBluff = chance < HONEST && word !== "pass" && word !== "peasant";
    return words(isBluff ? "reason.bluff" : "reason.hold", {
      character: characterName(character),
      chance: percent(chance),
    });
  }
  const isRotation = word === "rotate";
  const [best] = likeliest((isRotation ? rotated(odds, detail as Direction) : odds)[place(seat)] ?? []);
  if (!best) return null;
  return words(isRotation ? "reason.rotate" : "reason.peek", {
    character: characterName(best.character),
    chance: percent(best.chance),
  });
}
