import { expect, test } from "vitest";
import { Draft } from "../src/table/draft";
import { Naming } from "../src/table/naming";

const MOVES = ["peek", "minister A B", "minister A C", "minister B C", "executioner C king", "executioner E thief"];

test("a draft offers only what the legal moves hold", () => {
  const draft = new Draft(MOVES, "executioner");
  expect([draft.pickable, draft.details, draft.move]).toEqual([["C", "E"], ["king", "thief"], undefined]);
  expect(draft.toggle("C").withDetail("king").move).toBe("executioner C king");
  expect(draft.toggle("C").withDetail("thief").move).toBeUndefined();
});

test("spots go in any order, a third replaces the first, and a second tap takes one back", () => {
  const draft = new Draft(MOVES, "minister").toggle("C").toggle("A");
  expect([draft.move, draft.toggle("B").move, draft.toggle("C").spots]).toEqual([
    "minister A C",
    "minister A B",
    ["A"],
  ]);
});

test.each(MOVES)("%s can be laid out and played again", (move) => {
  expect(Draft.of(MOVES, move).move).toBe(move);
});

test("the Peasant names each player in turn", () => {
  const first = new Naming(["C", "E"]).guess("king");
  expect([first.current, first.move, first.guess("thief").move]).toEqual(["E", undefined, "name king thief"]);
});

test("a character that is named twice leaves its first spot", () => {
  const naming = new Naming(["C", "E"]).withMove("name king thief").select("E").guess("king");
  expect([naming.guesses, naming.current]).toEqual([{ E: "king" }, "C"]);
});
