import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { headline } from "../src/dock/headline";
import { newsFor } from "../src/dock/Secret";
import { type ClientMessage, type Fact, PRESETS, type Rules, type State } from "../src/protocol";
import { TableClient } from "../src/table/client";
import type { Receiver } from "../src/transport/transport";
import { currentToast } from "../src/words/toast";
import { prompt, scene, state, text } from "./examples";

function connect(fields: Partial<State>) {
  const sent: ClientMessage[] = [];
  const online = signal(true);
  const close = vi.fn();
  let receive: Receiver = () => {};
  const send = (message: ClientMessage) => online.value && sent.push(message) > 0;
  const connect = (_code: string, _token: string | null, receiver: Receiver) => {
    receive = receiver;
    return { online, send, close };
  };
  const table = new TableClient({ connect }, "123456", "token");
  receive(state(fields), true);
  return { table, sent, online, close, receive };
}

const TURN = prompt(1, "turn", ["peek", "king", "peasant", "sheriff C", "minister A B", "minister A C"]);

test("a question waits for the scenes that led to it, and goes once it is answered", () => {
  const { table, sent } = connect({ prompt: TURN, events: [scene(1, "turn")] });
  expect(table.panel).toBe("watching");
  vi.runAllTimers();
  expect(table.panel).toBe("turn");
  table.choice.value?.answer("king");
  expect([table.panel, sent.at(-1)]).toEqual(["watching", { type: "move", prompt: 1, move: "king" }]);
});

test("a late answer to one question leaves the next one open", () => {
  const asked = prompt(1, "challenge", ["challenge", "pass"]);
  const { table, sent, receive } = connect({ prompt: asked });
  const earlier = table.choice.value;
  receive(state({ prompt: { ...asked, id: 2 } }), false);
  earlier?.answer("pass");
  expect([table.panel, sent]).toEqual(["challenge", [{ type: "move", prompt: 1, move: "pass" }]]);
});

test("a card that is not put away warns of the clock only in its last ten seconds", () => {
  const timed = { prompt: { ...TURN, seconds_left: 45 }, events: [scene(1, "looked", { spot: "F", card: "king" })] };
  const { table, receive } = connect(timed);
  vi.advanceTimersByTime(34_000);
  expect([table.panel, newsFor(table)]).toEqual(["secret", null]);
  vi.advanceTimersByTime(2000);
  expect(text(newsFor(table))).toContain("Your clock is running");
  receive(state(timed), false);
  expect(newsFor(table)).toBeNull();
});

test("a sealed question is only watched until this device's prompt comes", () => {
  const asked = prompt(2, "challenge", ["challenge", "pass"]);
  const { table, receive } = connect({ asking: asked });
  expect([table.panel, text(headline(table))]).toEqual(["watching", "Will anyone challenge?"]);
  receive(state({ asking: asked, prompt: asked }), false);
  expect(table.panel).toBe("challenge");
});

test("a half-made move outlives other updates, and ends with its prompt", () => {
  const { table, receive } = connect({ prompt: TURN });
  receive({ type: "hint", prompt: 1, move: "minister A C", reason: [], margin: 0 }, false);
  receive(state({ prompt: TURN, version: 2 }), false);
  expect(table.choice.value?.picked).toEqual(["A", "C"]);
  receive(state({ prompt: { ...TURN, id: 2 } }), false);
  receive({ type: "hint", prompt: 1, move: "minister A C", reason: [], margin: 0 }, false);
  expect(table.choice.value?.picked).toEqual([]);
});

test("after a reconnection a lost report is sent again, and a lost answer is asked for again", () => {
  const { table, sent, receive } = connect({ prompt: TURN, events: [scene(1, "turn")] });
  vi.runAllTimers();
  table.choice.value?.answer("king");
  sent.length = 0;
  receive(state({ prompt: TURN }), true);
  expect([table.panel, sent]).toEqual(["turn", [{ type: "seen", event: 1 }]]);
});

test("an answer that cannot be sent, or is refused, leaves the question open and says why", () => {
  const { table, online, receive } = connect({ prompt: TURN });
  online.value = false;
  table.choice.value?.answer("king");
  expect([table.panel, text(currentToast.value)]).toEqual(["turn", expect.stringContaining("cannot be reached")]);
  online.value = true;
  table.choice.value?.answer("king");
  receive({ type: "error", code: "storage", message: "" }, false);
  expect([table.panel, text(currentToast.value)]).toEqual(["turn", expect.stringContaining("cannot save")]);
});

test("a seat that another tab takes closes the connection for good", () => {
  const { table, close, receive } = connect({});
  receive({ type: "error", code: "replaced", message: "" }, false);
  expect(table.ended.value).toBe("replaced");
  expect(close).toHaveBeenCalledOnce();
});

test.each<[string, Partial<Rules>, string]>([
  ["peek", {}, "Pay 1 coin to the treasury"],
  ["peek", { peek_cost: 2 }, "Pay 2 coins to the treasury"],
  ["peek", { peek_cost: 0 }, "for free"],
  ["sheriff", { sheriff_extra: 3 }, "Tap the player who pays 4 coins."],
  ["sheriff", { sheriff_extra: 0 }, "nobody pays extra"],
  ["peasant", { peasant_fine: 4 }, "Fail, and pay 4 coins."],
  ["peasant", { peasant_fine: 0 }, "Failing is free."],
  ["king", {}, "Take 2 coins from the treasury. That ends the game."],
  ["king", { king_pays_answer: true }, "Take 2 coins from the treasury. That empties it."],
])("the preview of %s under %o", (move, rules, said) => {
  const settings = { ...state().settings, rules: { ...PRESETS.published, ...rules } };
  const { table } = connect({ settings, prompt: { ...TURN, effects: { king: { coins: 2, treasury: 0 } } } });
  table.choice.value?.begin(move);
  expect(text(headline(table))).toContain(said);
});

test("a hint says the move, why, and how much it matters", () => {
  const { table, receive } = connect({ prompt: TURN });
  const reason: Fact[] = [
    { kind: "may_hold", character: "minister", chance: 0.001 },
    { kind: "rival_wins", when: "change", seat: 1, character: "king", chance: 0.5, other: 1 },
  ];
  receive({ type: "hint", prompt: 1, move: "minister A C", reason, margin: 0.071 }, false);
  expect(text(headline(table))).toBe(
    "Hint: Claim the Minister, and shuffle your own card with Ben’s card. You hold the Minister 1% of the time. " +
      "The chance that Ben could win as the King on their next turn goes from 100% to 50%. It gains about 7 wins in 100.",
  );
});

test("a question whose clock is running is asked while what was missed is still being shown", () => {
  const asked = { ...prompt(2, "challenge", ["challenge", "pass"]), seconds_left: 8 };
  const events = Array.from({ length: 40 }, (_, index) => scene(index + 1, "rotated", { direction: "left" }));
  const { table } = connect({ asking: asked, prompt: asked, events });
  vi.advanceTimersByTime(1000);
  expect([table.panel, text(headline(table))]).toEqual(["challenge", "Do you believe it?"]);
  table.choice.value?.answer("pass");
  expect(table.playback.log.value.length).toBeLessThan(5);
  vi.runAllTimers();
  expect(table.playback.log.value).toHaveLength(40);
});

test.each([
  ["thief", { coins: 2, treasury: 5, payers: [0, 0, 1, 1] }, "Take 1 coin from Sara and 1 coin from the treasury."],
  ["sheriff C", { coins: 0, treasury: 7, payers: [0, 0, 1, 0] }, "The treasury gets 1 coin: 1 from Sara."],
  ["sheriff C", { coins: 0, treasury: 6, payers: [0, 0, 0, 0] }, "Nobody has a coin to pay."],
])("the preview of %s beside an empty purse says what would move", (move, effect, said) => {
  const { table } = connect({ prompt: { ...TURN, moves: [move], effects: { [move]: effect } } });
  table.choice.value?.begin(move);
  expect(text(headline(table))).toBe(said);
});

test.each([0, 1])("the King's call warns only if an answer would leave %i coins", (treasury) => {
  const { table } = connect({
    prompt: { ...prompt(1, "call", ["yes-sir", "pass"]), effects: { "yes-sir": { coins: 1, treasury } } },
  });
  expect(text(headline(table))?.includes("end the game")).toBe(treasury === 0);
});

test.each([
  ["king", 3, {}, "treasury. That would end the game, with Ben the richest. Do you believe it?"],
  ["king", 1, {}, "That would end the game, with you the richest."],
  ["yes-sir", 2, {}, "That would end the game, with you and Ben the richest."],
  ["king", 3, { king_pays_answer: true }, "treasury. That would empty it. Do you believe it?"],
  ["king", 0, {}, "treasury. Do you believe it?"],
])(
  "whoever may challenge %s for the last %i coins under %o is told how the game would end",
  (move, coins, rules, said) => {
    const { table } = connect({
      settings: { ...state().settings, rules: { ...PRESETS.published, ...rules } },
      players: state().players.map((player, seat) => ({ ...player, coins: seat ? 3 : 5 })),
      claim: { seat: 1, character: move === "king" ? "king" : "minister", move },
      prompt: {
        ...prompt(1, "challenge", ["challenge", "pass"]),
        effects: coins ? { [move]: { coins, treasury: 0 } } : {},
      },
    });
    expect(text(headline(table))).toContain(said);
  },
);

test("a player is not told to wait for themself by name, nor that they paused what another did", () => {
  expect(text(headline(connect({ asking: TURN }).table))).toBe("Waiting for you…");
  expect(text(headline(connect({ paused: true, paused_by: 1 }).table))).toBe("Ben has paused the game.");
});

test("someone who waits for a seat is company, so the chat comes with the menu's switches for it", () => {
  const { players } = state({});
  const alone = { players: players.slice(0, 1), chat: [] };
  const tables = [alone, { ...alone, waiting: players.slice(1) }].map((fields) => connect(fields).table);
  expect(tables.map(({ hasCompany, chat }) => [hasCompany, chat])).toEqual([
    [false, null],
    [true, []],
  ]);
});

test("someone who returns to a game that has ended is told so at once, and is back", () => {
  const events = [scene(1, "dealt"), scene(2, "looked", { spot: "B", card: "king" }), scene(3, "ended")];
  const players = state().players.map((player) => ({ ...player, stand_in: true }));
  const { table, sent } = connect({ status: "over", cards: [], events, players });
  expect([table.panel, sent.at(-1)]).toEqual(["result", { type: "back" }]);
});

test("a result that a rematch took away before it was shown is still told", () => {
  const { table, receive } = connect({});
  table.playback.cover(true);
  receive(state({ status: "over", last_review: "a", events: [scene(1, "ended")] }), false);
  receive(state({ games: 2, last_review: "a", last_winners: ["Ben"] }), false);
  expect(table.hasMissedResult.value).toBe(true);
});

test("the host's controls go to a deputy only while the host is away", () => {
  const has = (fields: Partial<State>) => connect({ host: 1, ...fields }).table.isHost;
  expect([has({ deputy: true }), has({ host_away: true }), has({ deputy: true, host_away: true })]).toEqual([
    false,
    false,
    true,
  ]);
});

test("someone who has walked away from an open page finds the result there", () => {
  const { table, receive } = connect({ events: [scene(1, "looked", { spot: "B", card: "king", unasked: true })] });
  const events = Array.from({ length: 20 }, (_, place) => scene(place + 2, "turn"));
  const players = state().players.map((player) => ({ ...player, stand_in: true }));
  receive(state({ status: "over", cards: [], events, players }), false);
  expect(table.panel).toBe("result");
});
