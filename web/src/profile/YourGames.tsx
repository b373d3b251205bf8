import { useContext, useEffect, useState } from "preact/hooks";
import { allGames, deleteGame, type FinishedGame } from "../device/games";
import { IS_POCKET } from "../device/pocket";
import { POCKET_TOKEN } from "../device/storage";
import { HostParts } from "../home/Cover";
import { Page } from "../home/Page";
import { Button } from "../parts/Button";
import { addFigures } from "../table/finished";
import { isWorthResuming, type SavedTable } from "../table/summary";
import { useTransport } from "../transport/transport";
import { t } from "../words/phrase";
import { Figures } from "./Figures";
import { Files } from "./Files";
import "./profile.css";
import { GameRow, TableRow } from "./Rows";

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;
const REVIEWED_A_VISIT = 30;

export function YourGames() {
  const transport = useTransport();
  const { tables } = useContext(HostParts);
  const [open, setOpen] = useState<SavedTable[]>([]);
  const [found, setFound] = useState<FinishedGame[] | "refused">();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const games = Array.isArray(found) ? found : [];

  function refresh() {
    tables.list().then((all) => setOpen(all.filter(isWorthResuming)), ignore);
    allGames().then(setFound, () => setFound("refused"));
  }

  /** One at a time, and only while the page is open. */
  async function reviewLatest(isOpen: () => boolean) {
    for (const game of (await allGames()).filter(({ figures }) => !figures).slice(0, REVIEWED_A_VISIT))
      if (isOpen()) await addFigures(game, transport).then(refresh, ignore);
  }

  async function remove({ id }: FinishedGame) {
    if (IS_POCKET) await transport.deleteReview(id, POCKET_TOKEN);
    await deleteGame(id);
  }

  useEffect(() => {
    let isOpen = true;
    refresh();
    reviewLatest(() => isOpen).catch(ignore);
    return () => {
      isOpen = false;
    };
  }, []);

  return (
    <Page title={t("games")}>
      {found && <Figures games={games} />}
      {open.length > 0 && (
        <section class="panel">
          <h2>{t("games.open")}</h2>
          <ul class="saved-games">
            {open.map((table) => (
              <TableRow
                key={table.code}
                table={table}
                onDelete={tables.remove && (() => tables.remove?.(table.code).then(refresh, ignore))}
              />
            ))}
          </ul>
        </section>
      )}
      {found && (
        <section class="panel">
          <h2>{t("games.finished", { count: games.length })}</h2>
          {!games.length && <p class="note">{t(found === "refused" ? "games.no_storage" : "games.none")}</p>}
          <ul class="saved-games">
            {games.slice(0, shown).map((game) => (
              <GameRow key={game.id} game={game} onDelete={() => remove(game).then(refresh, ignore)} />
            ))}
          </ul>
          {games.length > shown && (
            <Button kind="quiet" onClick={() => setShown(shown + MORE_SHOWN)}>
              {t("games.more")}
            </Button>
          )}
        </section>
      )}
      {found && <Files onLoaded={refresh} />}
    </Page>
  );
}

/** The list stays as it was. */
function ignore(): void {}
