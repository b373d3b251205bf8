import * as v from "valibot";
import { mayCollect } from "../device/merge";
import { isOnAPhone } from "../device/pocket";
import { type FinishedGame, Game } from "../device/shapes";
import { change, findGame, persist, refresh, tableAt } from "../device/store";
import type { PlayedGame, ReviewReply } from "../protocol";
import type { Refused, Transport } from "../transport/transport";
import { finishedGame } from "./summary";

/** A guest cannot check what a host's phone gives it, so in one visit it takes no more than this from a table. */
export const FROM_A_PHONE = { games: 200, recordLength: 150_000 };
/** In this visit, by the code of a phone's table. */
const taken = new Map<string, number>();

/** Keeps the games that this device sat in at that table, and lacks. Whatever fails is asked for again next time. */
export async function collectGames(code: string, transport: Transport): Promise<void> {
  const { token, formerToken } = tableAt(code) ?? {};
  const key = token ?? formerToken;
  for (const played of key ? await transport.playedGames(code, key).catch(() => []) : []) {
    if (!lacks(code, played.id)) continue;
    const record = await transport.fetchRecord(code, played.id).catch(() => null);
    if (record) await keepGame(code, played, record);
  }
}

/** For the game that a table has just named as its last. A host's phone has usually sent that already. */
export async function collectIfLacking(code: string, id: string, transport: Transport): Promise<void> {
  if (lacks(code, id)) await refresh();
  if (lacks(code, id)) await collectGames(code, transport);
}

function lacks(code: string, id: string): boolean {
  const table = tableAt(code);
  return !!table && mayCollect(table, id) && (taken.get(code) ?? 0) < FROM_A_PHONE.games;
}

export async function keepGame(code: string, played: PlayedGame, record: string): Promise<void> {
  const game = lacks(code, played.id) && readGame(code, played, record);
  if (!game) return;
  if (isOnAPhone(code)) taken.set(code, (taken.get(code) ?? 0) + 1);
  await change("collect", game);
  void persist();
}

/** Null if it makes no sense, or this device had no seat in it. */
function readGame(code: string, played: PlayedGame, record: string): FinishedGame | null {
  try {
    const game = v.parse(Game, finishedGame({ ...played, code }, record));
    if (!played.seats.length || ![...played.seats, ...game.winners].every((seat) => game.players[seat])) return null;
    if (!isOnAPhone(code)) return game;
    // A date to come would hold the game at the top of the list.
    return record.length > FROM_A_PHONE.recordLength ? null : { ...game, at: Math.min(game.at, Date.now()) };
  } catch {
    return null;
  }
}

/** The game's review, from its backend or else from the record that this device has kept. */
export async function reviewOf(id: string, transport: Transport): Promise<ReviewReply> {
  return transport.fetchReview(id).catch(async (refusal: Refused) => {
    const record = (await findGame(id))?.record;
    if (!record || refusal.code !== "no_review") throw refusal;
    return transport.reviewRecord(new Blob([record]));
  });
}

export async function addFigures(game: FinishedGame, transport: Transport): Promise<void> {
  const { review, record } = await reviewOf(game.id, transport);
  const {
    decisions = 0,
    sound = 0,
    challenges = 0,
    caught = 0,
    moments = [],
  } = review.summaries[game.seat ?? -1] ?? {};
  const costliest = review.advice.find(({ move }) => move === moments[0]);
  const mistake = costliest && { move: costliest.move, turn: costliest.turn };
  const figures = { decisions, sound, challenges, caught, mistake };
  await change("amendGame", { ...game, record: game.record ?? record, winners: review.winners, figures });
}
