import { pictures } from "./tools/pictures.js";

export default {
  // Every address is relative, so that the game runs under any sub-path.
  base: "./",
  plugins: [pictures()],
  build: {
    outDir: "../src/ktm/server/client",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
  },
};
