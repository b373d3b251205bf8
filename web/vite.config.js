import { target } from "./tools/browsers/oldest.js";
import { pictures } from "./tools/pictures.js";

export default {
  // Every address is relative, so that the game runs under any sub-path.
  base: "./",
  plugins: [pictures()],
  test: { setupFiles: "tests/setup.ts", isolate: false, maxWorkers: 1, testTimeout: 60_000 },
  build: {
    outDir: "../src/ktm/server/client",
    emptyOutDir: true,
    target,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
  },
};
