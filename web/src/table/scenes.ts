import type { Character, Frame, LookedScene, Scene } from "../protocol";

export const showsCard = (scene: Scene | null): scene is LookedScene & { card: Character } =>
  scene?.type === "looked" && !!scene.card;

/** The table to draw while `scenes` play. Coins leave a purse at once, and reach the other when they are resolved. */
export function frameDuring(scenes: Scene[], before: Frame, isResolved: boolean): Frame {
  const after = scenes.at(-1)?.after ?? before;
  if (isResolved || scenes.every(({ type }) => type !== "paid")) return after;
  return {
    ...after,
    coins: after.coins.map((coins, seat) => Math.min(before.coins[seat] ?? 0, coins)),
    treasury: Math.min(before.treasury, after.treasury),
  };
}

export function withoutSecrets(scene: Scene): Scene {
  if (scene.type === "looked") return { ...scene, card: undefined };
  return scene.type === "shuffled" ? { ...scene, swapped: undefined } : scene;
}

export function byTurn(scenes: Scene[]): Scene[][] {
  const turns: Scene[][] = [];
  for (const scene of scenes) {
    if (scene.type === "turn" || !turns.length) turns.push([]);
    turns.at(-1)?.push(scene);
  }
  return turns;
}
