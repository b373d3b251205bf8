/** Keeps the screen on where the browser allows it, until the returned function is called. */
export function keepAwake(): () => void {
  const listeners = new AbortController();
  const { signal } = listeners;
  let lock = Promise.resolve<WakeLockSentinel | undefined>(undefined);

  function take() {
    lock = lock
      .then((held) => (held?.released === false || document.hidden ? held : navigator.wakeLock?.request("screen")))
      .catch(() => undefined);
  }

  // A browser drops the lock when the page is hidden, and Safari grants the first one only after a tap.
  document.addEventListener("visibilitychange", take, { signal });
  document.addEventListener("click", take, { signal, capture: true });
  take();
  return () => {
    listeners.abort();
    void lock.then((held) => held?.release());
  };
}
