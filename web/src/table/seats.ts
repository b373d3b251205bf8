import * as v from "valibot";
import { IS_POCKET } from "../device/pocket";
import { go } from "../device/route";
import { Summary } from "../device/shapes";
import { amendTable, persist } from "../device/store";
import { saveToken } from "../device/tokens";
import type { State } from "../protocol";
import type { Seated } from "../transport/transport";
import { summarize } from "./summary";

/** The pocket app's worker does this with each change that it stores. */
export function noteSeat(state: State): Promise<unknown> {
  const summary = summarize(state);
  // Another phone can send any state, and a file with a summary that does not fit would not load.
  return amendTable(state.code, { at: Date.now(), ...(v.is(Summary, summary) && { summary }) });
}

/** Goes to a table that this device has just made. */
export function sitDown({ code, token }: Seated, query = ""): void {
  if (IS_POCKET) void persist();
  saveToken(code, token);
  go(`table=${code}${query}`);
}
