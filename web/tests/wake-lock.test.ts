import { afterEach, expect, test, vi } from "vitest";
import { keepAwake } from "../src/device/wake-lock";

const settle = () => vi.advanceTimersByTimeAsync(0);

/** As the Screen Wake Lock specification has it, with WebKit's rule that the first lock needs a tap. */
function phone({ needsTap = false } = {}) {
  const page = Object.assign(new EventTarget(), { hidden: false });
  const locks: { released: boolean; release(): void }[] = [];
  async function request() {
    if (page.hidden || needsTap) throw new DOMException("", "NotAllowedError");
    const lock = { released: false, release: () => Object.assign(lock, { released: true }) };
    locks.push(lock);
    return lock;
  }
  vi.stubGlobal("document", page);
  vi.stubGlobal("navigator", { wakeLock: { request } });
  return {
    held: () => settle().then(() => locks.filter((lock) => !lock.released).length),
    tap() {
      needsTap = false;
      page.dispatchEvent(new Event("click"));
    },
    show(isShown: boolean) {
      page.hidden = !isShown;
      if (page.hidden) for (const lock of locks) lock.release();
      page.dispatchEvent(new Event("visibilitychange"));
    },
  };
}

afterEach(() => vi.unstubAllGlobals());

test("the lock is taken again when the page comes back, and not once it has been given up", async () => {
  const { held, show } = phone();
  const stop = keepAwake();
  expect(await held()).toBe(1);
  show(false);
  expect(await held()).toBe(0);
  show(true);
  expect(await held()).toBe(1);
  stop();
  expect(await held()).toBe(0);
  show(true);
  expect(await held()).toBe(0);
});

test("a lock that was refused is taken at the next tap, once", async () => {
  const { held, tap } = phone({ needsTap: true });
  keepAwake();
  expect(await held()).toBe(0);
  tap();
  tap();
  expect(await held()).toBe(1);
});

test("a lock that is granted after it was given up is released", async () => {
  const { held } = phone();
  keepAwake()();
  expect(await held()).toBe(0);
});
