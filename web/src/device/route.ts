import { signal } from "@preact/signals";

/** The page is chosen by the query alone, so that every relative address holds under any sub-path. */
export const route = signal(new URLSearchParams(location.search));

addEventListener("popstate", () => {
  route.value = new URLSearchParams(location.search);
});

export function go(query: string): void {
  history.pushState(null, "", query ? `?${query}` : "./");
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

/** The digits of a table's code, however they were typed: Persian, Arabic, spaced, or in a pasted link. */
export function readCode(typed: string): string {
  return (typed.split("table=").at(-1) ?? "")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/\D/g, "");
}
