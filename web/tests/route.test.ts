import { expect, test, vi } from "vitest";
import { readCode, readReview } from "../src/device/route";

test.each([
  "012345",
  " 012 345 ",
  "۰۱۲۳۴۵",
  "٠١٢-٣٤٥",
  "０１２３４５",
  "http://192.168.1.5:8642/?table=012345&watch",
  "https://example.org/?table=012345&fbclid=x1",
  "Come to https://example.org/?table=012345 at 9",
  "012345%20at%209",
  "at 9, code 012 345.",
  "https://l.example.com/?u=https%3A%2F%2Fexample.org%2F%3Ftable%3D012345%26x%3D1",
])("%s is read as a table's code", (typed) => expect(readCode(typed)).toBe("012345"));

test("seven digits are no code, and a review's id sheds a full stop", () => {
  expect(readCode("0123456")).toHaveLength(7);
  expect(readReview(`${"ab".repeat(16)}.`)).toBe("ab".repeat(16));
});

test("Back to a page finds the notes that were left for it in a later entry, and no other page does", async () => {
  const listen = vi.spyOn(globalThis, "addEventListener");
  vi.resetModules();
  const { noteInHistory } = await import("../src/device/route");
  const onBack = listen.mock.calls.at(-1)?.[1] as () => void;
  listen.mockRestore();
  function backTo(query: string) {
    history.replaceState(null, "");
    location.search = query;
    onBack();
    return history.state;
  }
  noteInHistory({ move: 7 }, "review=1");
  expect([backTo("games"), backTo("review=1"), backTo("")]).toEqual([null, { move: 7 }, null]);
});
