import { signal } from "@preact/signals";

/** A phone's keyboard may have put capitals in its names. */
const queryInAddress = () => new URLSearchParams(location.search.replace(/[?&]\w+/g, (name) => name.toLowerCase()));

/** The page is chosen by the query alone, so that every relative address holds under any sub-path. */
export const route = signal(queryInAddress());

/** What closes each panel that is open. */
export const openPanels = signal<(() => void)[]>([]);

// A panel adds an entry to the history, for Back to take in place of the page. Taking it out again would race with the
// next navigation, so it stays: the next page replaces it, and Back skips it if the panel has been closed.
const isPanelEntry = (): boolean => !!history.state?.panel;
let wasPanelEntry = isPanelEntry();

/** The last notes that were meant for the page at `query`. Its own entry may not have been the one in front. */
let pending: { query: string; notes: object } | undefined;

/** Keeps notes in the present entry, where they outlive a reload. With `query`, Back to that page finds them too. */
export function noteInHistory(notes: object, query?: string): void {
  history.replaceState({ ...history.state, ...notes }, "");
  if (query !== undefined) pending = { query, notes };
}

/** Whether this entry shows a record that was opened from a file, and so has no address. */
export const hasRecord = (): boolean => !!history.state?.hasRecord;
export const noteRecord = () => noteInHistory({ hasRecord: true });

addEventListener("popstate", () => {
  if (pending?.query === location.search.slice(1)) noteInHistory(pending.notes);
  if (wasPanelEntry && !isPanelEntry() && String(route.value) === String(queryInAddress())) {
    if (!openPanels.value.length) history.back();
    for (const close of openPanels.value) close();
  }
  wasPanelEntry = isPanelEntry();
  route.value = queryInAddress();
});

function addEntry(panel: boolean, url?: string): void {
  history[isPanelEntry() ? "replaceState" : "pushState"]({ ...history.state, hasRecord: false, panel }, "", url);
  wasPanelEntry = panel;
}

/** Makes Back close a panel. Returns what to call once it has closed. */
export function notePanel(close: () => void): () => void {
  addEntry(true);
  openPanels.value = [...openPanels.value, close];
  return () => {
    openPanels.value = openPanels.value.filter((other) => other !== close);
  };
}

export function go(query: string, fragment = ""): void {
  const keepsInvitation = !fragment && new URLSearchParams(query).get("table") === route.peek().get("table");
  addEntry(false, query ? `?${query}${keepsInvitation ? location.hash : fragment}` : "./");
  route.value = new URLSearchParams(query);
  scrollTo(0, 0);
}

/** The present query, with a review opened over it or closed. */
export function withReview(id: string | null): string {
  const query = new URLSearchParams(route.value);
  if (id) query.set("review", id);
  else query.delete("review");
  return String(query);
}

/** A table's code, however it was typed or wrapped: in other digits, spaced, in a link, or in a sentence. */
export function readCode(typed: string): string {
  const [, onAPhone] = typed.match(/(?:^|table(?:=|%3D))(p[0-9a-f]*)(?![g-z])/i) ?? [];
  if (onAPhone) return onAPhone.toLowerCase();
  const text = (typed.split(/table(?:=|%3D)/i).at(-1) ?? "")
    .normalize("NFKC")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/%[0-9a-f]{2}/gi, " ");
  const code = text.match(/(?:^|\D)(\d{6})(?!\d)/) ?? text.match(/(?:^|\D)(\d{3}\D{1,3}\d{3})(?!\d)/);
  return (code?.[1] ?? text).replace(/\D/g, "");
}

/** A review's id, without what a messenger or a sentence has put after it. */
export const readReview = (given: string) => given.match(/^[0-9a-f]{32}/)?.[0] ?? given;
