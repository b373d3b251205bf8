import * as v from "valibot";
import { allGames, deleteAllGames, putGames } from "../device/games";
import { addProgress, FORMAT, progress } from "../device/progress";
import { keepOnlyPreferences } from "../device/storage";
import { PLAYERS } from "../protocol";
import { isWorthResuming, type SavedTables } from "../table/summary";
import { LARGEST_RECORD } from "../transport/transport";

export const LARGEST_FILE_MB = 50;
const KIND = "ktm-games";
const LATEST_TIME = 8.64e15;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const time = v.pipe(count, v.maxValue(LATEST_TIME));
const seat = v.pipe(count, v.ltValue(PLAYERS.most));
const code = v.pipe(v.string(), v.regex(/^\d{6}$/));
const short = v.pipe(v.string(), v.maxLength(200));
const long = v.pipe(v.string(), v.maxLength(LARGEST_RECORD));
const perSeat = <T extends v.GenericSchema>(item: T) => v.pipe(v.array(item), v.maxLength(PLAYERS.most));

const Game = v.object({
  format: v.literal(FORMAT),
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  code,
  at: time,
  kind: v.picklist(["game", "tutorial", "practice"]),
  seat: v.nullable(seat),
  players: v.pipe(perSeat(v.object({ name: short, bot: v.nullable(short) })), v.minLength(PLAYERS.least)),
  winners: perSeat(seat),
  record: v.optional(long),
  figures: v.optional(v.object({ decisions: count, sound: count, challenges: count, caught: count })),
});

const Summary = v.object({
  status: v.picklist(["lobby", "playing", "over"]),
  round: count,
  names: perSeat(short),
  isShared: v.boolean(),
  isTutorial: v.boolean(),
  isAlone: v.optional(v.boolean()),
  isPractice: v.optional(v.boolean()),
});

const Heading = v.looseObject({ kind: v.literal(KIND), format: v.number() });

const Backup = v.object({
  format: v.literal(FORMAT),
  games: v.array(Game),
  progress: v.object({
    ladder: v.array(short),
    puzzles: v.record(short, v.object({ solved: v.boolean(), tries: count })),
    drill: count,
  }),
  host: v.string(),
  tables: v.pipe(v.array(v.object({ code, at: time, summary: v.optional(Summary), data: long })), v.maxLength(1000)),
});

export class BadFile extends Error {
  constructor(readonly fault: "too_large" | "other" | "later" | "damaged") {
    super(fault);
  }
}

export async function exportAll(tables: SavedTables): Promise<string> {
  addProgress({}); // This takes in what other tabs have stored.
  return JSON.stringify({
    kind: KIND,
    format: FORMAT,
    progress: progress.value,
    host: tables.host,
    tables: (await tables.export()).filter((table) => table.data && isWorthResuming(table)),
    games: await allGames(),
  });
}

async function readBackup(file: Blob): Promise<v.InferOutput<typeof Backup>> {
  if (file.size > LARGEST_FILE_MB * 1e6) throw new BadFile("too_large");
  const text = await file.text();
  const heading = v.safeParse(v.pipe(v.string(), v.parseJson(), Heading), text);
  if (!heading.success) throw new BadFile(text.slice(0, 100).includes(KIND) ? "damaged" : "other");
  if (heading.output.format > FORMAT) throw new BadFile("later");
  const backup = v.safeParse(Backup, heading.output, { abortEarly: true });
  if (!backup.success) throw new BadFile("damaged");
  return backup.output;
}

/** Adds what this device lacks. Counts the games that were new, and the unfinished ones that this host cannot open. */
export async function importAll(file: Blob, tables: SavedTables): Promise<{ added: number; foreign: number }> {
  const backup = await readBackup(file);
  const own = new Map((await allGames()).map((game) => [game.id, game]));
  const taken = backup.games.filter(({ id, figures }) => !own.get(id)?.record || (figures && !own.get(id)?.figures));
  await putGames(taken);
  addProgress(backup.progress);
  const games = [...own.values(), ...taken];
  const unfinished = backup.tables.filter(
    (table) => !games.some(({ code, at }) => code === table.code && at > table.at),
  );
  const isSameHost = backup.host === tables.host;
  if (isSameHost) await tables.import(unfinished);
  return { added: new Set(games.map(({ id }) => id)).size - own.size, foreign: isSameHost ? 0 : unfinished.length };
}

export async function wipe(tables: SavedTables): Promise<void> {
  await deleteAllGames();
  await tables.clear?.();
  keepOnlyPreferences();
}
