// Fails if the build in the given folder uses anything that the oldest browsers lack.
import { readdirSync, readFileSync } from "node:fs";
import { tooNewInScript, tooNewInStyles } from "./features.js";

/** The client works without these. */
const OPTIONAL = new Set([
  // Used only where they exist.
  "navigator.canShare",
  "navigator.share",
  "navigator.userActivation",
  "navigator.vibrate",
  "navigator.wakeLock",
  ".moveBefore()",
  ".toHex()",
  "Uint8Array.fromHex",
  "Error.captureStackTrace",
  "Symbol.dispose",
  // Without it, the front page keeps its tagline on a short screen, and scrolls a little.
  ":has",
  // Methods of Valibot's and Noble's own, which share their names with new ones.
  ".fallback()",
  ".destroy()",
  // Finishing touches.
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "align-content: safe",
  "cursor",
  "forced-color-adjust",
  "resize",
  "resize: none",
  "(forced-colors)",
  "overscroll-behavior",
  "text-size-adjust",
  "text-wrap",
  // Only flex containers lack it, and ours are grids.
  "align-content: start",
  // Methods of ours or of Preact, with the name of a new one.
  ".badge()",
  ".move()",
  ".subscribe()",
]);

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
if (!files.length) throw new Error(`${folder} holds no build`);
for (const file of files) {
  const find = file.endsWith(".js") ? tooNewInScript : tooNewInStyles;
  for (const feature of find(readFileSync(`${folder}/${file}`, "utf8"))) {
    if (OPTIONAL.has(feature) || OPTIONAL.has(feature.split(": ")[0])) continue;
    console.error(`${file}: the oldest browsers lack ${feature}; see "Oldest browsers" in docs/client.md`);
    process.exitCode = 1;
  }
}
