import { expect, test, vi } from "vitest";
import { preferences } from "../src/device/storage";
import { addProgress, progress } from "../src/device/store";
import { freshPosition, noteAnswer } from "../src/lessons/course";
import { withMistakesDue } from "../src/profile/Mistakes";
import type { Advice, Fact, PuzzleReply } from "../src/protocol";
import { aboutKind, task, why } from "../src/puzzle/words";
import { isLearnt, LESSONS, lessonFor, nextLesson } from "../src/table/lessons";
import { language, languages } from "../src/words/language";
import { Narrator } from "../src/words/narration";
import { game, gameId } from "./device";
import { PLAYERS, prompt, state, text } from "./examples";

test("a wrong answer brings the same case afresh, and a lesson is learnt once both cases are solved", () => {
  const steps = [false, true, false, true].map((isSolved) => {
    noteAnswer("follow", freshPosition("follow"), isSolved);
    return [freshPosition("follow"), isLearnt("follow")];
  });
  expect(steps.map(String)).toEqual(["2,false", "3,false", "5,false", "6,true"]);
  expect(nextLesson()).toBe("claim");
});

test("a position that is watched again after its verdict does not count", () => {
  noteAnswer("ending", 0, true);
  noteAnswer("ending", 1, false);
  noteAnswer("ending", 1, true);
  expect([freshPosition("ending"), isLearnt("ending")]).toEqual([3, false]);
});

test.each<[Advice["question"], string, string, Fact["kind"][], string]>([
  ["look", "look C", "look B", [], "follow"],
  ["turn", "rotate left", "peek", [], "follow"],
  ["turn", "king", "thief", [], "claim"],
  ["challenge", "challenge", "pass", ["false"], "catch"],
  ["turn", "peek", "executioner C king", [], "executioner"],
  ["challenge", "pass", "challenge", [], "bet"],
  ["turn", "thief", "king", ["disproved"], "bluff"],
  ["call", "yes-sir", "pass", [], "call"],
  ["turn", "minister A C", "king", ["rival_wins"], "shuffle"],
  ["turn", "peasant", "king", ["wins"], "peasant"],
  ["turn", "rotate across", "king", ["rival_names"], "spoil"],
  ["call", "pass", "yes-sir", ["end_loss"], "ending"],
  ["turn", "peek", "king", ["end_loss"], "ending"],
  ["challenge", "challenge", "pass", ["true", "end_loss"], "refill"],
])("at a %s, %s for %s with %s leads to the lesson %s", (question, best, played, kinds, lesson) => {
  expect(lessonFor({ question, best, played, reason: kinds.map((kind) => ({ kind })), comment: [] })).toBe(lesson);
});

test("a mistake comes back after the next game or on the next day, until it has been tried again", () => {
  const at = new Date(2027, 2, 1, 23).getTime();
  vi.setSystemTime(at + 1000);
  const figures = { decisions: 4, sound: 3, challenges: 0, caught: 0, mistake: { move: 9, turn: 3 } };
  const [first, second] = [game(1, { at, figures }), game(2, { at, figures })];
  const practice = game(3, { at, figures, kind: "practice" });
  expect(withMistakesDue([practice, first])).toEqual([]);
  expect(withMistakesDue([second, first, game(0)])).toEqual([first]);
  vi.setSystemTime(at + 3_600_000);
  expect(withMistakesDue([second, first])).toEqual([second, first]);
  addProgress({ retried: [gameId(2)] });
  expect([withMistakesDue([second, first]), progress.value.retried]).toEqual([[first], [gameId(2)]]);
});

const narrator = new Narrator(PLAYERS, 0);
const layouts = [["minister", "sheriff", "king", "peasant", "thief", "executioner"]];
const replyOf = (fields: object) => ({ rival: 1, state: state(), ...fields }) as PuzzleReply;

test("the last coin is explained by the purses that it would leave", () => {
  const players = state().players.map((player, seat) => ({ ...player, coins: seat === 1 ? 9 : 2 }));
  const call = { ...prompt(1, "call", []), effects: { "yes-sir": { coins: 1, treasury: 0 } } };
  const reply = replyOf({ verdict: { why: "ends_behind", card: "minister", layouts } });
  expect(text(why(reply, state({ players, prompt: call }), narrator))).toContain("Ben wins, with 9 to your 3.");
});

test.each([...languages.keys()])("every blank of a lesson is filled in %s", (tag) => {
  preferences.language.value = tag;
  const reasons = Object.keys(languages.get(language.value) ?? {}).flatMap((key) => key.split("puzzle.why.")[1] ?? []);
  const said = [
    ...[...LESSONS, "stop"].flatMap((kind) => [aboutKind(replyOf({ kind })), task(replyOf({ kind }), narrator)]),
    ...reasons.map((reason) => why(replyOf({ verdict: { why: reason, card: "king", layouts } }), state(), narrator)),
  ];
  expect(reasons.length).toBeGreaterThan(LESSONS.length);
  expect(said.map(text).filter((line) => line?.includes("{"))).toEqual([]);
});
