import { useEffect, useState } from "preact/hooks";
import { openPanels } from "../device/route";
import { firstSettings } from "../table/settings";

const SLOW = 1.4;

/** Longer for someone who plays slowly alone. Never shorter: every movement counts, and there is no pace control here. */
export const atOwnPace = (seconds: number) => seconds * (firstSettings.alone().pace === "slow" ? SLOW : 1);

/** False while the tab is hidden, or a panel is in front of the table. */
export function useIsInSight(): boolean {
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const update = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return !isHidden && !openPanels.value.length;
}

/** Calls `next` once `step` has lasted that long. With no seconds, it waits. */
export function useTimedStep(step: unknown, seconds: number, next: () => void): void {
  useEffect(() => {
    if (!seconds) return;
    const timer = setTimeout(next, seconds * 1000);
    return () => clearTimeout(timer);
  }, [step, seconds]);
}
