import { useEffect, useState } from "preact/hooks";
import { openPanels } from "../device/route";
import type { Pace } from "../protocol";
import { firstSettings } from "../table/settings";

const STRETCH: Record<Pace, number> = { slow: 1.4, normal: 1, fast: 0.7 };

/** Seconds at the normal pace, at the one that this player has chosen for games alone. */
export const atOwnPace = (seconds: number) => seconds * STRETCH[firstSettings.alone().pace ?? "normal"];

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
