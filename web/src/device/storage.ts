import { effect, type Signal, signal } from "@preact/signals";
import { IS_POCKET } from "./pocket";

// Storage may be full or refused. What it does not take goes into the tab's history, which outlives a reload.
const unsaved = new Map<string, string>(history.state?.unsaved);
const keepUnsaved = () => history.replaceState({ ...history.state, unsaved: [...unsaved] }, "");
addEventListener("popstate", () => unsaved.size && keepUnsaved());

export function load<T>(key: string, otherwise: T): T {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`ktm.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function save(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(`ktm.${key}`);
    else localStorage.setItem(`ktm.${key}`, JSON.stringify(value));
    if (unsaved.delete(key)) keepUnsaved();
  } catch {
    unsaved.set(key, JSON.stringify(value));
    keepUnsaved();
  }
}

const preferenceKeys = new Set<string>();

/** A preference. */
export function stored<T>(key: string, otherwise: T): Signal<T> {
  preferenceKeys.add(key);
  const value = signal(load(key, otherwise));
  effect(() => {
    if (JSON.stringify(value.value) !== JSON.stringify(load(key, otherwise))) save(key, value.value);
  });
  return value;
}

export const preferences = {
  name: stored("name", ""),
  language: stored<string | null>("language", null),
  sound: stored("sound", true),
  vibration: stored("vibration", true),
  chat: stored("chat", true),
  tableTalk: stored("tableTalk", true),
  holdToSee: stored("holdToSee", false),
  /** Which of the server's addresses to put in invitations, if this is its own computer. */
  address: stored<string | null>("address", null),
  lastTable: stored<string | null>("lastTable", null),
};

/** Every table in the pocket app is this device's, so a seat there depends on nothing that is kept here. */
export const POCKET_TOKEN = "pocket";

export const tokenFor = (code: string) => (IS_POCKET ? POCKET_TOKEN : load<string | null>(`token.${code}`, null));

export function saveToken(code: string, token: string): void {
  if (IS_POCKET) return;
  save(`token.${code}`, token);
  preferences.lastTable.value = code;
}

const REVIEWS_REMEMBERED = 200;

/** The reviews that this browser hosted, each with the token that may delete it. */
const hostedReviews = () => load<[string, string][]>("reviews", []);

export const tokenForReview = (id: string) => (IS_POCKET ? POCKET_TOKEN : new Map(hostedReviews()).get(id));

export function saveReview(id: string, token: string): void {
  if (!tokenForReview(id)) save("reviews", [...hostedReviews(), [id, token]].slice(-REVIEWS_REMEMBERED));
}

export const formerToken = (code: string) => load<string | null>(`former.${code}`, null);

export function forgetToken(code: string): void {
  save(`former.${code}`, load(`token.${code}`, null));
  save(`token.${code}`, null);
  if (preferences.lastTable.value === code) preferences.lastTable.value = null;
}

/** Forgets every seat and all progress. The page must then be loaded again. */
export function keepOnlyPreferences(): void {
  const keys = Object.keys(localStorage).flatMap((key) => key.match(/^ktm\.(.*)/)?.[1] ?? []);
  for (const key of [...keys, ...unsaved.keys()]) if (!preferenceKeys.has(key) || key === "lastTable") save(key, null);
}
