import { addProgress } from "../device/progress";
import { load, save } from "../device/storage";
import { type Courtier, LADDER, type State } from "../protocol";
import { against, usePlayAlone } from "./alone";
import type { SavedTable } from "./summary";

const TABLES_REMEMBERED = 30;

/** The codes of the tables that the ladder has opened, each with its head. The same bots may sit at other tables. */
const opened = () => load<[string, Courtier][]>("ladderTables", []);

export function usePlayLadder(): (head: Courtier) => void {
  const playAlone = usePlayAlone();
  return (head) =>
    playAlone(against(LADDER[head]), (code) =>
      save("ladderTables", [...opened(), [code, head]].slice(-TABLES_REMEMBERED)),
    );
}

/** If this is a table of the ladder, the courtier at its head. Friends who take a bot's seat make it an ordinary one. */
export function ladderTable({ code, players }: State): Courtier | undefined {
  const head = new Map(opened()).get(code);
  return head && String(players.map(({ bot }) => bot)) === String([null, ...LADDER[head]]) ? head : undefined;
}

export const unfinishedTable = (head: Courtier, tables: SavedTable[]) =>
  tables.find(({ code, summary }) => summary?.status === "playing" && new Map(opened()).get(code) === head);

export function noteLadderWin(state: State): void {
  const head = ladderTable(state);
  if (head && state.winners.includes(state.seat ?? -1)) addProgress({ ladder: [head] });
}
