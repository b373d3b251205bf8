import { useMemo, useState } from "preact/hooks";
import { IS_POCKET } from "../device/pocket";
import { change, openTables, tables, unsavedRows } from "../device/store";
import { Page } from "../home/Page";
import { isSafariTab, useIsAtRisk } from "../home/risk";
import { Button } from "../parts/Button";
import { collectGames } from "../table/finished";
import { useTransport } from "../transport/transport";
import { t } from "../words/phrase";
import { Figures } from "./Figures";
import { Files } from "./Files";
import { Mistakes } from "./Mistakes";
import "./profile.css";
import { GameRow, TableRow } from "./Rows";
import { useGames } from "./use-games";

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;
const REVIEWED_A_VISIT = 30;
const TABLES_ASKED = 50;
/** A server forgets its tables, and nothing tells the device. */
const OPEN_SHOWN = IS_POCKET ? undefined : 12;

export function YourGames() {
  const transport = useTransport();
  const collected = useMemo(
    () => Promise.all(tables.value.slice(0, TABLES_ASKED).map(({ code }) => collectGames(code, transport))),
    [],
  );
  const [found, refresh] = useGames(REVIEWED_A_VISIT, collected);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const isAtRisk = useIsAtRisk(true);
  const games = found ?? [];
  const open = openTables().slice(0, OPEN_SHOWN);

  return (
    <Page title={t("games")}>
      {unsavedRows.value > 0 ? (
        <p class="panel">{t("games.no_storage")}</p>
      ) : (
        isAtRisk && isSafariTab() && <p class="panel">{t("games.risk.safari")}</p>
      )}
      {found && <Figures games={games} />}
      <Mistakes games={games} />
      {open.length > 0 && (
        <section class="panel">
          <h2>{t("games.open")}</h2>
          <ul class="saved-games">
            {open.map((table) => (
              <TableRow
                key={table.code}
                table={table}
                games={games}
                onDelete={IS_POCKET ? () => change("remove", "tables", table.code) : undefined}
              />
            ))}
          </ul>
        </section>
      )}
      {found && (
        <section class="panel">
          <h2>{t("games.finished", { count: games.length })}</h2>
          {!games.length && <p class="note">{t("games.none")}</p>}
          <ul class="saved-games">
            {games.slice(0, shown).map((game) => (
              <GameRow key={game.id} game={game} onDelete={() => change("remove", "games", game.id).then(refresh)} />
            ))}
          </ul>
          {games.length > shown && (
            <Button kind="quiet" onClick={() => setShown(shown + MORE_SHOWN)}>
              {t("games.more")}
            </Button>
          )}
        </section>
      )}
      {found && <Files isAtRisk={!!isAtRisk} collected={collected} onLoaded={refresh} />}
    </Page>
  );
}
