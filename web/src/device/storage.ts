import { effect, type Signal, signal } from "@preact/signals";

// Private windows may refuse storage. The game then works until the page is closed.
const fallback = new Map<string, string>();

export function recall<T>(key: string, otherwise: T): T {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(`ktm.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(`ktm.${key}`);
    else localStorage.setItem(`ktm.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

function kept<T>(key: string, otherwise: T): Signal<T> {
  const value = signal(recall(key, otherwise));
  effect(() => remember(key, value.value));
  return value;
}

export const preferences = {
  name: kept("name", ""),
  language: kept<string | null>("language", null),
  sound: kept("sound", true),
  vibration: kept("vibration", true),
  holdToSee: kept("holdToSee", false),
  lastTable: kept<string | null>("lastTable", null),
};

export const tokenFor = (code: string) => recall<string | null>(`token.${code}`, null);

export function keepToken(code: string, token: string): void {
  remember(`token.${code}`, token);
  preferences.lastTable.value = code;
}

const REVIEWS_REMEMBERED = 200;

/** The reviews that this browser hosted, each with the token that may delete it. */
const hostedReviews = () => recall<[string, string][]>("reviews", []);

export const tokenForReview = (id: string) => new Map(hostedReviews()).get(id);

export function keepReview(id: string, token: string): void {
  if (!tokenForReview(id)) remember("reviews", [...hostedReviews(), [id, token]].slice(-REVIEWS_REMEMBERED));
}

export function forgetToken(code: string): void {
  remember(`token.${code}`, null);
  if (preferences.lastTable.value === code) preferences.lastTable.value = null;
}
