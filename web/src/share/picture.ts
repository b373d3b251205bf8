// Draws a game's story, in the upright shape that messengers show whole.
import { type FaceName, faceUrl, MOODS } from "../parts/faces";
import type { Mood } from "../protocol";
import { phrases } from "../words/language";
import { number, plain, type Words, words } from "../words/phrase";
import type { Caption, Figure, Story } from "./story";

const [WIDTH, HEIGHT] = [1080, 1350];
const MIDDLE = WIDTH / 2;
const MARGIN = 70;
const CAPTION_HEIGHT = 164;
const SMALLEST_TEXT = 20;
const CROWN =
  "M-29 0C-30-14-36-22-39-36Q-28-32-24-21Q-23-29-17-35Q-11-29-9-21Q-8-34 0-41Q8-34 9-21Q11-29 17-35Q23-29 24-21Q28-32 39-36C36-22 30-14 29 0Z";
const ART = {
  tile: new URL("../art/tile.svg", import.meta.url),
  coin: new URL("../art/coin.svg", import.meta.url),
  king: new URL("../art/king.svg", import.meta.url),
  thief: new URL("../art/thief.svg", import.meta.url),
};

type Context = CanvasRenderingContext2D;
interface Box {
  x: number;
  /** Its middle. */
  y: number;
  width: number;
  height: number;
}

const theme = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const fontOf = (size: number, isDisplay: boolean) =>
  isDisplay ? `${size}px ${theme("display")}` : `500 ${size}px ${getComputedStyle(document.body).fontFamily}`;

async function load(url: URL | string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: String(url) });
  await image.decode();
  return image;
}

const loadFace = async (face: FaceName, mood: Mood) => ({ image: await load(faceUrl(face)), mood });
type LoadedFace = Awaited<ReturnType<typeof loadFace>>;

export async function drawPicture({ headline, winners, others, captions }: Story): Promise<HTMLCanvasElement> {
  // A canvas does not wait for a font, and each script's letters are a file of their own.
  const letters = JSON.stringify([
    headline,
    others,
    captions,
    words("title"),
    words("character.king"),
    number(1234567890),
  ]);
  const [tile, coin, king, thief, winnerFaces, otherFaces, captionFaces] = await Promise.all([
    load(ART.tile),
    load(ART.coin),
    load(ART.king),
    load(ART.thief),
    Promise.all(winners.map(({ face }) => loadFace(face, "gloat"))),
    Promise.all(others.map(({ face }) => loadFace(face, "fall"))),
    Promise.all(captions.map(({ face, mood }) => loadFace(face, mood))),
    Promise.allSettled([true, false].map((isDisplay) => document.fonts.load(fontOf(40, isDisplay), letters))),
  ]);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d") as Context;
  const isRtl = phrases.value["language.direction"] === "rtl";
  context.direction = isRtl ? "rtl" : "ltr";
  /** The middle of that place in a row, in the order of reading. */
  const across = (place: number, count: number, step: number) =>
    MIDDLE + (isRtl ? -1 : 1) * (place - (count - 1) / 2) * step;
  const whole = { x: MIDDLE, width: WIDTH - 2 * MARGIN };

  // The room of a missing row is shared out among the rest.
  const spare = (others.length ? 0 : 230) + (2 - captions.length) * CAPTION_HEIGHT;
  const top = 385 + spare / 2;
  backdrop(context, tile, top);
  write(context, words("title"), { ...whole, y: 105, height: 90 }, 68, "gold", true);
  if (winners.length === 1)
    for (const [side, card] of [
      [-1, king],
      [1, thief],
    ] as const)
      leaningCard(context, card, side, top);
  const step = Math.min(330, whole.width / winners.length);
  winners.forEach((figure, place) => {
    const [x, radius] = [across(place, winners.length, step), Math.min(145, step * 0.45)];
    portrait(context, winnerFaces[place], x, top, radius);
    crown(context, x, top - radius * 0.86, radius / 68);
    purse(context, coin, figure, x, top + radius, winners.length > 3 ? 48 : 64);
  });
  write(context, headline, { ...whole, y: top + 247, height: 125 }, 92, "ivory", true);
  others.forEach((figure, place) => {
    const step = Math.min(270, whole.width / others.length);
    const [x, y] = [across(place, others.length, step), top + 382];
    portrait(context, otherFaces[place], x, y, 66);
    purse(context, coin, figure, x, y + 78, 42);
    // A name that stands alone may be broken, and runs in the direction of its first letter.
    context.save();
    context.direction = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(figure.name) ? "rtl" : "ltr";
    write(context, [figure.name], { x, y: y + 136, width: step - 14, height: 66 }, 34, "ivory", false);
    context.restore();
  });
  captions.forEach((caption, place) => {
    const y = HEIGHT - 48 - (captions.length - place - 0.5) * (CAPTION_HEIGHT + 14);
    panel(context, caption, captionFaces[place], y, isRtl ? -1 : 1);
  });
  return canvas;
}

function backdrop(context: Context, tile: HTMLImageElement, top: number): void {
  const glow = (inner: string, outer: string, radius: number) => {
    const gradient = context.createRadialGradient(MIDDLE, top, 60, MIDDLE, top, radius);
    gradient.addColorStop(0, inner);
    gradient.addColorStop(1, outer);
    return gradient;
  };
  for (const fill of [glow(theme("lapis-light"), theme("deep"), 900), context.createPattern(tile, "repeat") ?? ""]) {
    context.fillStyle = fill;
    context.fillRect(0, 0, WIDTH, HEIGHT);
  }
  context.beginPath();
  for (let ray = 0; ray < 20; ray++) {
    context.moveTo(MIDDLE, top);
    context.arc(MIDDLE, top, 560, (ray * Math.PI) / 10, ((ray + 0.5) * Math.PI) / 10);
  }
  context.fillStyle = glow("#f6dc8f70", "#f6dc8f00", 520);
  context.fill();
  context.strokeStyle = theme("gold");
  for (const [inset, width] of [
    [20, 6],
    [33, 2],
  ] as const) {
    context.lineWidth = width;
    context.strokeRect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset);
  }
}

/** A card that leans out from behind the winner. */
function leaningCard(context: Context, card: HTMLImageElement, side: number, top: number): void {
  context.save();
  context.translate(MIDDLE + side * 255, top + 20);
  context.rotate(side * 0.22);
  Object.assign(context, { shadowColor: "#000a", shadowBlur: 30 });
  context.drawImage(card, -100, -140, 200, 280);
  context.shadowColor = "transparent";
  const name = words(side < 0 ? "character.king" : "character.thief");
  write(context, name, { x: 0, y: 113, width: 160, height: 40 }, 29, "ink", true);
  context.restore();
}

function portrait(context: Context, face: LoadedFace | undefined, x: number, y: number, radius: number): void {
  context.save();
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: theme("gold"), lineWidth: radius / 8, shadowColor: "#000a", shadowBlur: 24 });
  context.stroke();
  context.clip();
  context.shadowColor = "transparent";
  const side = 2 * radius;
  if (face)
    context.drawImage(face.image, x - radius - side * MOODS.indexOf(face.mood), y - radius, side * MOODS.length, side);
  context.restore();
}

function crown(context: Context, x: number, y: number, scale: number): void {
  context.save();
  context.translate(x, y);
  context.scale(scale, scale);
  Object.assign(context, { fillStyle: theme("gold"), strokeStyle: theme("ink"), lineWidth: 1.4, lineJoin: "round" });
  context.fill(new Path2D(CROWN));
  context.stroke(new Path2D(CROWN));
  context.fillStyle = theme("pomegranate");
  const jewels = new Path2D("M-30-7H30V2H-30ZM0-30q7 8 0 16q-7-8 0-16Z");
  context.fill(jewels);
  context.stroke(jewels);
  context.restore();
}

/** A box with round corners and a gold edge. The oldest browsers have no `roundRect`. */
function plate(context: Context, { x, y, width, height }: Box, radius: number, fill: string): void {
  const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  context.beginPath();
  context.moveTo(x, top);
  context.arcTo(right, top, right, y, radius);
  context.arcTo(right, bottom, x, bottom, radius);
  context.arcTo(left, bottom, left, y, radius);
  context.arcTo(left, top, x, top, radius);
  context.closePath();
  Object.assign(context, { fillStyle: theme(fill), strokeStyle: theme("gold"), lineWidth: 2.5 });
  context.fill();
  context.stroke();
}

function purse(
  context: Context,
  coin: HTMLImageElement,
  { coins }: Figure,
  x: number,
  y: number,
  height: number,
): void {
  plate(context, { x, y, width: height * 2.1, height }, height / 2, "deep");
  context.drawImage(coin, x - height * 0.93, y - height * 0.38, height * 0.76, height * 0.76);
  write(
    context,
    [number(coins)],
    { x: x + height * 0.38, y, width: height, height },
    height * 0.76,
    "gold-light",
    true,
  );
}

function panel(context: Context, { title, text }: Caption, face: LoadedFace | undefined, y: number, way: number): void {
  const width = WIDTH - 2 * MARGIN;
  plate(context, { x: MIDDLE, y, width, height: CAPTION_HEIGHT }, CAPTION_HEIGHT / 2, "lapis");
  portrait(context, face, MIDDLE - (way * (width - CAPTION_HEIGHT)) / 2, y, 64);
  const column = { x: MIDDLE + way * 60, width: width - 240 };
  write(context, title, { ...column, y: y - 44, height: 58 }, 46, "gold-light", true);
  write(context, text, { ...column, y: y + 28, height: 88 }, 34, "ivory", false);
}

/** The lines of a text at the context's font. A name is never broken, so that its isolation holds. */
function wrap(context: Context, text: Words, width: number): string[] {
  const unbroken = text.map((part) => (typeof part === "string" ? part : { name: part.name.replace(/ /g, "\u00a0") }));
  const lines: string[] = [];
  for (const word of plain(unbroken).trim().split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Centres a text in a box, as large as fits. Nothing is cut: what is still too wide is drawn narrower. */
function write(context: Context, text: Words, box: Box, largest: number, colour: string, isDisplay: boolean): void {
  for (let size = largest; ; size -= 2) {
    context.font = fontOf(size, isDisplay);
    const [lines, leading] = [wrap(context, text, box.width), size * 1.25];
    const fits =
      lines.length * leading <= box.height && lines.every((line) => context.measureText(line).width <= box.width);
    if (!fits && size > SMALLEST_TEXT) continue;
    Object.assign(context, { fillStyle: theme(colour), textAlign: "center" });
    const first = box.y - ((lines.length - 1) * leading) / 2 + size * 0.3;
    for (const [place, line] of lines.entries()) context.fillText(line, box.x, first + place * leading, box.width);
    return;
  }
}
