import { go } from "../device/route";
import { load, preferences, save, saveToken, tokenFor } from "../device/storage";
import type { State } from "../protocol";
import type { Seated } from "../transport/transport";
import { isWorthResuming, type SavedTable, type SavedTables, summarize } from "./summary";

const TABLES_REMEMBERED = 12;

const seatedTables = () => load<SavedTable[]>("tables", []).filter(({ code }) => tokenFor(code));

function remember(table: SavedTable): void {
  const others = seatedTables().filter(({ code }) => code !== table.code);
  const latest = [table, ...others].filter(isWorthResuming).sort((a, b) => b.at - a.at);
  save("tables", latest.slice(0, TABLES_REMEMBERED));
}

export const noteSeat = (state: State) => remember({ code: state.code, at: Date.now(), summary: summarize(state) });

/** The server's tables at which this browser has a seat. */
export const seats: SavedTables = {
  host: new URL(".", location.href).href,
  async list() {
    // The first release kept only the last table's code.
    const last = preferences.lastTable.value;
    return last && !load("tables", null) ? [{ code: last, at: Date.now() }] : seatedTables();
  },
  export: async () => (await seats.list()).map((table) => ({ ...table, data: tokenFor(table.code) ?? "" })),
  async import(tables) {
    for (const { data, ...table } of tables.filter(({ code }) => !tokenFor(code))) {
      save(`token.${table.code}`, data);
      remember(table);
    }
  },
};

/** Goes to a table that this device has just made. */
export function sitDown({ code, token }: Seated, query = ""): void {
  saveToken(code, token);
  go(`table=${code}${query}`);
}
