import { type Courtier, FACES, isCourtier, type Mood, type PlayerInfo } from "../protocol";

export type FaceName = NonNullable<PlayerInfo["face"]> | Courtier;
/** A record's players have no `face`. */
export interface Sitter {
  name: string;
  bot?: string | null;
  face?: FaceName | null;
}

/** In the order of a face's picture, which holds them all, so that no mood is late and no request tells of one. */
export const MOODS: Mood[] = ["calm", "gloat", "fall"];

const URLS = import.meta.glob<string>("../art/faces/*.svg", { eager: true, query: "?url", import: "default" });
export const faceUrl = (face: FaceName) => URLS[`../art/faces/${face}.svg`] as string;

export function faceOf({ name, bot, face }: Sitter, taken: FaceName[] = []): FaceName {
  if (isCourtier(bot)) return bot;
  if (face) return face;
  const all: readonly FaceName[] = bot ? FACES.animals : FACES.people;
  const start = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % all.length, 0);
  const order = [...all.slice(start), ...all];
  return order.find((one) => !taken.includes(one)) ?? (order[0] as FaceName);
}

/** Gives those who have no face one that nobody else has. */
export function withFaces<T extends Sitter>(players: T[]): (T & { face: FaceName })[] {
  const taken = players.flatMap(({ face }) => face ?? []);
  return players.map((player) => {
    const face = faceOf(player, taken);
    taken.push(face);
    return { ...player, face };
  });
}
