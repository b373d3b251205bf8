import type { Scene, TurnScene } from "../protocol";
import type { Sitting } from "./sitting";

/** The state is the present, and the scenes on screen may be behind it. These give the moment being shown. */

export function pursesNow({ state, director }: Sitting): { coins: number[]; treasury: number } {
  const purses = { coins: state.players.map((player) => player.coins), treasury: state.treasury };
  const add = (purse: number | null, coins: number) => {
    if (purse === null) purses.treasury += coins;
    else purses.coins[purse] = (purses.coins[purse] ?? 0) + coins;
  };
  for (const scene of director.pending()) {
    if (scene.type !== "paid") continue;
    const hasLeft = scene === director.scene.value;
    for (const { coins, payer, payee } of scene.payments) {
      if (!hasLeft) add(payer, coins);
      if (!hasLeft || !director.pastClimax.value) add(payee, -coins);
    }
  }
  return purses;
}

export function turnNow({ state, director }: Sitting): { seat: number | null; round: number } {
  if (director.idle.value) return { seat: state.turn, round: state.round };
  const scene = director.scene.value ?? director.log.value.at(-1) ?? null;
  const isTurn = (shown: Scene | null): shown is TurnScene => shown?.type === "turn";
  const turn = [...director.log.value, scene].findLast(isTurn);
  if (turn) return turn;
  const opening = scene?.type === "dealt" || (scene?.type === "looked" && scene.occasion === "opening");
  return opening ? { seat: scene.seat, round: 0 } : { seat: null, round: state.round };
}

/** Whether the game's end has been reached on screen. */
export function isRevealed({ state, director }: Sitting): boolean {
  return state.status === "over" && (director.idle.value || director.scene.value?.type === "ended");
}

export function byTurn(scenes: Scene[]): Scene[][] {
  const turns: Scene[][] = [];
  for (const scene of scenes) {
    if (scene.type === "turn" || !turns.length) turns.push([]);
    turns.at(-1)?.push(scene);
  }
  return turns;
}
