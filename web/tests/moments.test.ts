import { expect, test, vi } from "vitest";
import { tuneFor } from "../src/game/cues";
import { CHARACTERS, type Scene } from "../src/protocol";
import { moodsAfter } from "../src/table/moods";
import { Playback } from "../src/table/playback";
import { ending } from "../src/words/ending";
import { Narrator } from "../src/words/narration";
import { PLAYERS, START, scene, text } from "./examples";

/** All that the room could notice, ten times a second: the beat, its sound and the faces. */
function film(...scenes: Scene[]) {
  const playback = new Playback({ waitsFor: () => false });
  playback.show([], scenes, START);
  const frames: string[] = [];
  for (let beat = playback.beat.value; beat; beat = playback.beat.value) {
    const tunes = playback.showing.value.map((one) => tuneFor(one, beat));
    frames.push(
      `${beat.name} ${beat.place} ${tunes} ${moodsAfter(playback.known.value)} ${playback.frame.value.coins}`,
    );
    vi.advanceTimersByTime(100);
  }
  return frames;
}

const challenge = (card: string, isTrue = false) => [
  scene(1, "challenged", { seat: 1, claimant: 0, stakes: 2 }),
  scene(2, "looked", { seat: 1, spot: "A", occasion: "challenge", card }),
  scene(3, "judged", { character: "king", true: isTrue, stakes: 2 }),
];

test("no sound, face or pause depends on a card that one player sees", () => {
  expect(film(...challenge("thief"))).toEqual(film(...challenge("peasant")));
});

test.each([
  ["a challenge", (is: boolean) => challenge("king", is), 20],
  ["the Executioner", (hit: boolean) => [scene(1, "guessed", { victim: 1, hit, stakes: 1 })], 5],
  ["the Peasant", (right: boolean) => [scene(1, "named", { characters: ["king", "thief"], right })], 7],
])("%s looks and sounds the same until the verdict, whichever it is", (_, scenes, frames) => {
  const [good, bad] = [film(...scenes(true)), film(...scenes(false))];
  expect(good.slice(0, frames)).toEqual(bad.slice(0, frames));
  expect([good.length, good.at(-1) === bad.at(-1)]).toEqual([bad.length, false]);
});

test("a liar's face falls and stays so into the next turn, and at the end only winners gloat", () => {
  const turn = [...challenge("thief"), scene(4, "turn")];
  expect(moodsAfter(turn)).toEqual(["fall", "gloat", "calm"]);
  expect(moodsAfter([...turn, scene(5, "rotated")])).toEqual(["calm", "calm", "calm"]);
  expect(moodsAfter([...turn, scene(5, "ended", { winners: [2] })])).toEqual(["fall", "fall", "gloat"]);
});

test("the result says by what move the game ended, whether that was a bluff, and who doubted that same claim", () => {
  const empty = { ...START, treasury: 0 };
  const paid = scene(5, "paid", {
    seat: 2,
    reason: "king",
    payments: [{ coins: 2, payer: null, payee: 2 }],
    after: empty,
  });
  const told = (last: Scene[], spots: string) => text(ending(last, CHARACTERS, [...spots], new Narrator(PLAYERS, 0)));
  const claim = [scene(0, "claimed"), ...challenge("king", true)];
  expect(told([...claim, paid], "ECA")).toBe("Sara emptied the treasury as the King. Ben challenged, and was wrong.");
  expect(told([...claim, scene(4, "claimed"), paid], "ECA")).toBe("Sara emptied the treasury as the King.");
  expect(told([paid], "ACE")).toBe(
    "Sara emptied the treasury as the King. Nobody challenged, so the false claim stood!",
  );
});
