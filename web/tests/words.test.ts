import { expect, test } from "vitest";
import { preferences } from "../src/device/storage";
import { PRESETS } from "../src/protocol";
import { whatWasPlayed } from "../src/words/coach";
import { type Key, languages } from "../src/words/language";
import { inReadersLanguage } from "../src/words/names";
import { Narrator } from "../src/words/narration";
import { coins, named, percent, t } from "../src/words/phrase";
import { changedRules, underRules } from "../src/words/rules";
import { PLAYERS, scene, text } from "./examples";

const THEFT = [1, null].map((payer) => ({ coins: 1, payer, payee: 0 }));

test.each([
  [scene(1, "paid", { reason: "thief", payments: THEFT }), 0, "You steal 2 coins from Ben and the treasury."],
  [scene(1, "paid", { reason: "thief", payments: THEFT }), 1, "Ava steals 2 coins from you and the treasury."],
  [scene(1, "shuffled", { spots: ["A", "B"] }), null, "Ava shuffles their own card with card B, under the table."],
  [scene(1, "looked", { occasion: "challenge", spot: "C", card: "king" }), 0, "You check Ben’s card. It is the King."],
  [scene(1, "looked", { occasion: "challenge", spot: "C" }), 1, "Ava checks your card."],
  [
    scene(1, "named", { seat: 1, characters: ["king", "thief"], right: false }),
    2,
    "Ben names Ava as the King and you as the Thief. Wrong!",
  ],
  [scene(1, "ended", { winners: [0, 2] }), 2, "You and Ava share the win!"],
  [scene(1, "ended", { winners: [0, 1, 2] }), null, "3 players share the win!"],
])("narration %#", (shown, reader, said) => {
  expect(text(new Narrator(PLAYERS, reader).scene(shown))).toBe(said);
});

test.each([
  ["pass", false, "Ben let the claim pass."],
  ["pass", true, "Ben stayed silent."],
  ["sheriff A", false, "Ben claimed the Sheriff."],
  ["rotate left", false, "Ben rotated the cards."],
])("a costly %s is told as what was played, and not as an order", (move, isCall, said) => {
  expect(text(whatWasPlayed(new Narrator(PLAYERS, null), 1, move, isCall))).toBe(said);
});

test("a name is kept as it was typed, and apart from its sentence", () => {
  expect(t("waiting.player", { name: named("{name} [a|b] $1") })).toBe("Waiting for \u2068{name} [a|b] $1\u2069…");
});

test("a bot's name follows the language, but a person's does not, and no twin comes of it", () => {
  preferences.language.value = "fa";
  const people = ["Traveller", "Roya", "کاوه"].map((name) => ({ name, bot: false }));
  const bots = ["Shirin", "Kaveh", "Robo"].map((name) => ({ name, bot: true }));
  const names = inReadersLanguage([...people, ...bots]).map(({ name }) => name);
  expect(names).toEqual(["مسافر", "Roya", "کاوه", "شیرین", "Kaveh", "Robo"]);
});

test("numbers follow the language", () => {
  expect([0, 1, 2].map(coins).map(text)).toEqual(["0 coins", "1 coin", "2 coins"]);
  preferences.language.value = "fa";
  expect(text(coins(12))).toBe("۱۲ سکه");
});

test("a doubt is never rounded into a certainty", () => {
  expect([0, 0.001, 0.999, 1].map(percent)).toEqual(["0%", "1%", "99%", "100%"]);
});

test("a phrase takes the table's amounts, or gives way to the one for its rule", () => {
  const under = (bluff_fine: number) =>
    text(underRules({ ...PRESETS.published, bluff_fine }, "rules.challenge.ruling.false"));
  expect([under(0), under(3)]).toEqual([expect.stringContaining("no fine"), expect.stringContaining("pays 3 coins")]);
});

test("every blank on the rules page is filled", () => {
  const page = Object.entries(languages.get("en") ?? {}).filter(([key]) => /^rules\.(?!see)/.test(key));
  expect(page.length).toBeGreaterThan(30);
  for (const [key] of page) expect(text(underRules(PRESETS.published, key as Key))).not.toContain("{");
});

test("the changed rules are those that differ from the published game", () => {
  expect(changedRules({ ...PRESETS.published, peek_cost: 0, must_afford: true })).toEqual(["peek_cost", "must_afford"]);
});

test("the pocket app is joined by a link, so its button speaks of no code", () => {
  for (const phrases of languages.values()) expect(phrases["pocket.home.join"]).not.toMatch(/code|کد/);
});
