import { SPOTS, type Spot } from "../protocol";

/** Lengths are hundredths of the board's width, from its centre. */
export interface Point {
  x: number;
  y: number;
}

export const RING = 30;
export const CENTRE: Point = { x: 0, y: 0 };

/** Each is for a place on screen: the bottom one first, then clockwise. */
const PLAQUES: Point[] = [
  { x: 0, y: 48 },
  { x: -33.8, y: 33.5 },
  { x: -33.8, y: -33.5 },
  { x: 0, y: -48 },
  { x: 33.8, y: -33.5 },
  { x: 33.8, y: 33.5 },
];
/** Clear of the plaque, the cards and the board's edge. */
const BADGES: Point[] = [
  { x: -24, y: 49 },
  { x: -35, y: 44.5 },
  { x: -35, y: -44.5 },
  { x: -24, y: -49 },
  { x: 35, y: -44.5 },
  { x: 35, y: 44.5 },
];
const LETTERS: Point[] = [
  { x: -13.5, y: 33 },
  { x: -38.9, y: 5.5 },
  { x: -38.9, y: -5.5 },
  { x: 13.5, y: -33 },
  { x: 38.9, y: -5.5 },
  { x: 38.9, y: 5.5 },
];

/** Where things are on a board that has `bottom` nearest to the viewer. */
export class Geometry {
  constructor(private bottom: Spot) {}

  place = (spot: string) => (SPOTS.indexOf(spot as Spot) - SPOTS.indexOf(this.bottom) + 6) % 6;

  /** Degrees clockwise from the bottom. */
  angle = (spot: string) => this.place(spot) * 60;

  card = (spot: string) => polar(this.angle(spot), RING);

  plaque = (spot: string) => PLAQUES[this.place(spot)] ?? CENTRE;

  badge = (spot: string) => BADGES[this.place(spot)] ?? CENTRE;

  /** For the card that a player draws for the King: beside their plaque, and off the table. */
  lot = (spot: string): Point => {
    const { x, y } = this.badge(spot);
    return { x: Math.abs(x) > 30 ? 40 * Math.sign(x) : x + 1, y: 46 * Math.sign(y) };
  };

  /** Over a player's purse. */
  blade = (spot: string): Point => {
    const { x, y } = this.plaque(spot);
    return y < -40 ? { x: -17, y: -47 } : { x: x ? x - 8 * Math.sign(x) : -8, y: y - 10 };
  };

  letter = (spot: string) => LETTERS[this.place(spot)] ?? CENTRE;
}

export function polar(degrees: number, radius: number): Point {
  const turn = (degrees * Math.PI) / 180;
  return { x: -radius * Math.sin(turn), y: radius * Math.cos(turn) };
}

/** Style for an element of class "at". */
export const at = ({ x, y }: Point) => ({ "--x": x.toFixed(2), "--y": y.toFixed(2) });

/** Style for an element of class "at" that flies in from elsewhere. */
export const flight = (from: Point, to: Point) => ({
  ...at(to),
  "--dx": (from.x - to.x).toFixed(2),
  "--dy": (from.y - to.y).toFixed(2),
});
