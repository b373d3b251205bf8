import { deepStrictEqual } from "node:assert";
import { test } from "node:test";
import { tooNewInScript, tooNewInStyles } from "./features.js";

for (const [find, text, found] of [
  [tooNewInScript, "a.at(-1); a.findLast(f); a.map(f); structuredClone(a); Object.hasOwn(a, b)", []],
  [tooNewInScript, "a?.toSorted(); Object.groupBy(a, f)", [".toSorted()", "Object.groupBy"]],
  [tooNewInScript, "new CompressionStream(a); navigator.wakeLock", ["CompressionStream", "navigator.wakeLock"]],
  [tooNewInStyles, "a:is(b) { inset: 0; width: min(1vw, 1rem); -webkit-user-select: none; user-select: none }", []],
  [tooNewInStyles, "a { --u: calc(1cqw); height: 100dvh; scale: 2 }", ["cqw", "dvh", "scale"]],
  [tooNewInStyles, "a:has(b) { color: color-mix(in srgb, red, blue) }", [":has", "color-mix()"]],
  [tooNewInStyles, "a { overflow: clip; user-select: none }", ["overflow: clip", "user-select"]],
  [tooNewInStyles, "@container (min-width: 1px) { a { top: 0 } }", ["@container"]],
]) {
  test(text, () => deepStrictEqual(find(text), found));
}
