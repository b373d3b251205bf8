import type { Direction } from "../protocol";
import { RING } from "./geometry";

const ARC = `M-10.3 ${RING - 1.8}A${RING} ${RING} 0 0 1-18.5 23.6`;
const SHAPES: Record<Direction, string> = {
  left: `${ARC}m3.4.2-3.4-.2.7 3.3`,
  right: `${ARC}M-12.8 26l2.5 2.2-3.1 1.4`,
  across: "M0 17V-17m-2.2 2.4L0-17l2.2 2.4M-2.2 14.6 0 17l2.2-2.4",
};

/** The path of a rotation: shown while choosing one, and in place of the movement under reduced motion. */
export function Arrows({ direction, moving }: { direction: Direction; moving: boolean }) {
  const angles = direction === "across" ? [0, 60, 120] : [0, 60, 120, 180, 240, 300];
  return (
    <svg class={`arrows ${moving ? "moving" : ""}`} viewBox="-50 -50 100 100" aria-hidden="true">
      {["edge", "line"].map((layer) =>
        angles.map((angle) => <path class={layer} d={SHAPES[direction]} transform={`rotate(${angle})`} />),
      )}
    </svg>
  );
}
