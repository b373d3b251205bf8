// "Try again from here": where the review was left, and how the two games ended. The history keeps it, for Back.
import { go, noteInHistory, noteRecord } from "../device/route";
import type { State } from "../protocol";
import { coins, sentences, type Words, words } from "../words/phrase";

interface Outcome {
  won: boolean;
  coins: number;
}

export interface SecondTry {
  /** Of the table at which it is played. */
  code: string;
  /** The review's address, its game, and the decision. */
  query: string;
  fragment: string;
  record: string;
  move: number;
  viewer: number | null;
  /** A record that stops early has none. */
  first?: Outcome;
  second?: Outcome & { review: string | null };
}

/** The review's entry in the history cannot be written from the table's, so it lacks the second outcome. */
let latest: SecondTry | undefined;

export function secondTry(): SecondTry | undefined {
  const kept: SecondTry | undefined = history.state?.secondTry;
  return kept?.code === latest?.code ? latest : kept;
}

export function keepTry(tried: SecondTry): SecondTry {
  noteInHistory({ secondTry: tried }, tried.query);
  latest = tried;
  return tried;
}

/** The second try that this finished game was, if it was one. A rematch at its table is not. */
export function endTry({ code, review, winners, seat, players }: State): SecondTry | undefined {
  const tried = secondTry();
  if (tried?.code !== code || seat === null) return undefined;
  if (tried.second) return tried.second.review === review ? tried : undefined;
  return keepTry({ ...tried, second: { review, won: winners.includes(seat), coins: players[seat]?.coins ?? 0 } });
}

export function backToReview({ query, fragment }: SecondTry): void {
  go(query, fragment);
  noteRecord();
}

export function comparison({ first, second }: SecondTry): Words {
  const tell = (which: "first" | "second", outcome?: Outcome) =>
    outcome && words(`retry.${which}.${outcome.won ? "won" : "lost"}`, { coins: coins(outcome.coins) });
  return sentences(tell("first", first), tell("second", second));
}
