import { useEffect, useState } from "preact/hooks";
import type { FinishedGame } from "../device/shapes";
import { allGames } from "../device/store";
import { addFigures } from "../table/finished";
import { useTransport } from "../transport/transport";

/**
 * This device's finished games, and a way to read them again. Once `collected` is done, the latest `reviewed` of those
 * with no figures get them: one at a time, and only while the page is open.
 */
export function useGames(reviewed: number, collected?: Promise<unknown>) {
  const transport = useTransport();
  const [games, setGames] = useState<FinishedGame[]>();
  const refresh = () => allGames().then(setGames);

  async function reviewLatest(isOpen: () => boolean) {
    if (collected) await Promise.all([refresh(), collected]);
    const found = await allGames();
    setGames(found);
    for (const game of found.filter(({ figures }) => !figures).slice(0, reviewed))
      if (isOpen()) await addFigures(game, transport).then(refresh, () => {});
  }

  useEffect(() => {
    let isOpen = true;
    void reviewLatest(() => isOpen);
    return () => {
      isOpen = false;
    };
  }, []);

  return [games, refresh] as const;
}
