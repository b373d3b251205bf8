import { useEffect, useState } from "preact/hooks";
import { preferences } from "../device/storage";
import { type Courtier, isCourtier, type Scene } from "../protocol";
import type { TableClient } from "../table/client";

const SHOWN_MS = 3500;
/** A courtier remarks on one in this many of the things that happen often. */
const RARITY = 3;

type Occasion = "hello" | "caught" | "catches" | "robbed" | "wins";

export interface Remark {
  seat: number;
  phrase: `talk.${Courtier}.${Occasion}`;
}

/** Who might speak, and why. It reads only what the whole table is told, so no remark gives a card away. */
function occasions(scene: Scene, log: Scene[], seats: number[]): [number, Occasion][] {
  if (scene.type === "dealt") return seats.map((seat) => [seat, "hello"]);
  if (scene.type === "ended") return scene.winners.map((seat) => [seat, "wins"]);
  if (scene.type === "guessed" && scene.hit) return [[scene.victim, "robbed"]];
  if (scene.id % RARITY) return [];
  if (scene.type === "paid" && scene.reason === "thief")
    return scene.payments.map(({ payer }) => [payer ?? -1, "robbed"]);
  if (scene.type !== "judged" || scene.true) return [];
  const challenger = log.findLast((earlier) => earlier.type === "challenged")?.seat ?? -1;
  const both: [number, Occasion][] = [
    [scene.seat, "caught"],
    [challenger, "catches"],
  ];
  return scene.id % 2 ? both : both.reverse();
}

/** What a courtier is saying now. */
export function useTableTalk({ state, playback }: TableClient): Remark | null {
  const [remark, setRemark] = useState<Remark | null>(null);
  const scene = playback.scene.value;
  useEffect(() => {
    if (!scene?.seconds || !preferences.tableTalk.value) return;
    for (const [seat, occasion] of occasions(scene, playback.log.value, [...state.players.keys()])) {
      const bot = state.players[seat]?.bot;
      if (isCourtier(bot)) return setRemark({ seat, phrase: `talk.${bot}.${occasion}` });
    }
  }, [scene]);
  useEffect(() => {
    const timer = remark ? setTimeout(() => setRemark(null), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [remark]);
  return remark;
}
