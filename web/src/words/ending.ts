import { type Character, type Scene, SPOTS, type Spot } from "../protocol";
import { characterName, type Narrator } from "./narration";
import { sentences, type Words, words } from "./phrase";

const ENDINGS = ["king", "yes-sir", "thief", "peasant"] as const;

/** How a game ended, and who was caught out over its last claim. `last` is its last turn. */
export function ending(last: Scene[], cards: Character[], spots: (string | null)[], narrator: Narrator): Words {
  const paid = last.findLast((scene) => scene.type === "paid" && scene.payments.some(({ payer }) => payer === null));
  const reason = ENDINGS.find((one) => paid?.type === "paid" && paid.reason === one);
  const caught = caughtOut(last.slice(last.findLastIndex((scene) => scene.type === "claimed") + 1), narrator);
  if (last.at(-1)?.after.treasury) return sentences(words("result.round_limit"), caught);
  if (paid?.type !== "paid" || !reason) return sentences(words("result.empty"), caught);
  const isBluff = cards[SPOTS.indexOf(spots[paid.seat] as Spot)] !== (reason === "yes-sir" ? "minister" : reason);
  return sentences(narrator.about(paid.seat, `result.by.${reason}`), isBluff ? words("result.bluff") : caught);
}

function caughtOut(scenes: Scene[], narrator: Narrator): Words | null {
  const verdict = scenes.findLast((scene) => scene.type === "judged");
  const challenger = scenes.findLast((scene) => scene.type === "challenged");
  if (!verdict || !challenger) return null;
  return verdict.true
    ? narrator.about(challenger.seat, "result.doubted")
    : narrator.about(verdict.seat, "result.caught", { character: characterName(verdict.character) });
}
