import { clear, createStore, del, get, setMany, values } from "idb-keyval";
import { FORMAT } from "./progress";

/** What the player did in one game. */
export interface Figures {
  decisions: number;
  /** Decisions that the coach found as good as any. */
  sound: number;
  challenges: number;
  /** Challenges of a false claim. */
  caught: number;
}

/** A finished game that this device sat in. */
export interface FinishedGame {
  format: number;
  /** Its review's. */
  id: string;
  /** Its table's. */
  code: string;
  /** When it ended, in milliseconds since 1970. */
  at: number;
  kind: "game" | "tutorial" | "practice";
  /** Null if several people played on this device. */
  seat: number | null;
  players: { name: string; bot: string | null }[];
  /** Empty until it has been reviewed, if it ended while the page was closed. */
  winners: number[];
  /** Missing until the host has sent it. */
  record?: string;
  /** Missing until it has been reviewed. */
  figures?: Figures;
}

const store = createStore("ktm-games", "games");

/** The latest comes first. A later release's games are left out, and left as they are. */
export const allGames = async () =>
  (await values<FinishedGame>(store)).filter(({ format }) => format === FORMAT).sort((a, b) => b.at - a.at);

export const findGame = async (id: string) => get<FinishedGame>(id, store);

/** All of them, or none. */
export const putGames = async (games: FinishedGame[]) =>
  setMany(
    games.map((game) => [game.id, game]),
    store,
  );

export const deleteGame = async (id: string) => del(id, store);
export const deleteAllGames = async () => clear(store);
