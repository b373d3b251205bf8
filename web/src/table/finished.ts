import { type FinishedGame, findGame, putGames } from "../device/games";
import { FORMAT } from "../device/progress";
import { load, save } from "../device/storage";
import type { ReviewReply, State } from "../protocol";
import type { Refused, Transport } from "../transport/transport";

const UNFINISHED_REMEMBERED = 12;

/** A game as it stood when this device last saw it being played. */
interface Unfinished {
  game: Omit<FinishedGame, "id" | "at">;
  /** The table's `games` and `last_review` then. */
  number: number;
  lastReview: string | null;
}

const unfinished = () => load<Unfinished[]>("unfinished", []);
export const hasPlayed = () => load("unfinished", null) !== null;
const elsewhere = (code: string) => unfinished().filter(({ game }) => game.code !== code);

function gameAt({ code, seats, seat, players, winners, lesson, practice }: State): Unfinished["game"] {
  return {
    format: FORMAT,
    code,
    kind: lesson ? "tutorial" : practice ? "practice" : "game",
    seat: seats.length > 1 ? null : seat,
    players: players.map(({ name, bot }) => ({ name, bot })),
    winners,
  };
}

/** Notes a game that this device sits in, and keeps it once it has ended, even if the page was closed by then. */
export async function keepGame(state: State, transport: Transport): Promise<void> {
  const { code, status, games, last_review: id } = state;
  const before = unfinished().find(({ game }) => game.code === code);
  const isPlaying = status === "playing";
  if (before && id && id !== before.lastReview && before.number === games - Number(isPlaying)) {
    const game = { ...(status === "over" && state.seats.length ? gameAt(state) : before.game), id, at: Date.now() };
    await putGames([game]);
    save("unfinished", elsewhere(code));
    // A review costs the host far more than a record, so the figures wait until they are wanted.
    transport.fetchRecord(id).then((record) => amend(id, { record }), ignore);
  }
  if (isPlaying && state.seats.length) {
    const now: Unfinished = { game: gameAt(state), number: games, lastReview: id };
    save("unfinished", [...elsewhere(code), now].slice(-UNFINISHED_REMEMBERED));
  }
}

/** The game's review, from its host or else from the record that this device has kept. */
export async function reviewOf(id: string, transport: Transport): Promise<ReviewReply> {
  return transport.fetchReview(id).catch(async (refusal: Refused) => {
    const record = (await findGame(id).catch(ignore))?.record;
    if (!record || refusal.code !== "no_review") throw refusal;
    return transport.reviewRecord(new Blob([record]));
  });
}

/** Adds all that comes from the game's review. */
export async function addFigures({ id, seat }: FinishedGame, transport: Transport): Promise<void> {
  const { review, scenes, record } = await reviewOf(id, transport);
  const { decisions = 0, sound = 0 } = review.summaries[seat ?? -1] ?? {};
  const challenges = scenes.filter((scene) => scene.type === "challenged");
  const own = scenes.filter((scene) => scene.type === "judged").filter((_, place) => challenges[place]?.seat === seat);
  const figures = { decisions, sound, challenges: own.length, caught: own.filter((verdict) => !verdict.true).length };
  await amend(id, { record, figures, winners: review.winners });
}

async function amend(id: string, found: Partial<FinishedGame>): Promise<void> {
  const game = await findGame(id);
  if (game) await putGames([{ ...game, ...found }]);
}

/** `addFigures` asks again. */
function ignore(): undefined {}
