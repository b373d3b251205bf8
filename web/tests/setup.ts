import { afterEach, beforeEach, vi } from "vitest";

// The few parts of a browser that the logic uses.
const stored = new Map<string, string>();
vi.stubGlobal("localStorage", {
  getItem: (key: string) => stored.get(key) ?? null,
  setItem: (key: string, value: string) => stored.set(key, value),
  removeItem: (key: string) => stored.delete(key),
});
vi.stubGlobal("location", new URL("https://example.org/games/"));
vi.stubGlobal("history", { state: null });
vi.stubGlobal("navigator", { languages: ["en"] });

const { preferences } = await import("../src/device/storage");

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", Object.assign(new EventTarget(), { hidden: false }));
  preferences.language.value = "en";
});
afterEach(() => void vi.clearAllTimers());
