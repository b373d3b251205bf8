// The client as the pocket app. Run from web/, after bundle.js.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "vite";
import client from "../vite.config.js";
import { otherLicences } from "./licences.js";

/** The tests of upgrading name another folder. */
const ARCHIVES = process.env.SITE_ARCHIVES ?? "../build/python";
const PIECE_BYTES = 256_000;
/** Not .md, which some browsers would save and not show. */
const LICENCES = "licences.txt";
/** Not HiveMQ's, whose terms reportedly forbid use in production and in development. */
const PUBLIC_RELAYS = "wss://broker.emqx.io:8084/mqtt wss://test.mosquitto.org:8081/mqtt";
const RELAYS = (process.env.RELAYS?.trim() || PUBLIC_RELAYS).split(/\s+/).map((relay) => {
  if (/^wss?:\/\/[^"<>;,'@]+$/.test(relay) && URL.canParse(relay)) return relay;
  throw new Error(
    `RELAYS has "${relay}", but must list whole addresses with spaces between, like wss://example.org/mqtt`,
  );
});
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; img-src 'self' data:; " +
  `font-src 'self'; connect-src 'self' ${RELAYS.map((relay) => new URL(relay).origin).join(" ")}; ` +
  "manifest-src 'self'; base-uri 'none'; form-action 'none'";
/** Only chat apps, the installer, a link in the credits and browsers that are too old for the app ask for these. */
const NOT_PRECACHED = /^(preview|icon-512)\.png$|^licences|\.woff$/;

const hash = (content, encoding) => createHash("sha256").update(content).digest(encoding);
const integrity = (content) => `sha256-${hash(content, "base64")}`;

function address(name) {
  const value = process.env[name] ?? "";
  if (value && !/^https?:\/\/[^\s"<>]+$/.test(value)) {
    throw new Error(`${name} is "${value}", but must be a whole address, like https://game.example.org/`);
  }
  return value.replace(/[^/]$/, "$&/");
}

/** Not named .zst, which some hosts would tell the browser to unpack. */
function cut(name) {
  const archive = readFileSync(`${ARCHIVES}/${name}.zst`);
  return Array.from({ length: Math.ceil(archive.length / PIECE_BYTES) }, (_, index) => {
    const content = archive.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    return { url: `python/${name.split(".")[0]}-${hash(content, "hex").slice(0, 12)}.bin`, content };
  });
}

const archives = readdirSync(ARCHIVES)
  .filter((file) => file.endsWith(".zst"))
  .sort()
  .map((file) => file.slice(0, -".zst".length))
  .map((name) => [name, cut(name)]);
const describe = ({ url, content }) => ({ url, size: content.length, sha256: hash(content, "hex") });
const { info } = JSON.parse(readFileSync("site/node_modules/pyodide/pyodide-lock.json"));

/** Hashes keep a host that is halfway through an upload from installing a mix. Files at the top may be edited. */
function precachedFiles(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, resolve(entry.parentPath, entry.name)))
    .filter((url) => !NOT_PRECACHED.test(url))
    .sort()
    .map((url) => {
      const content = readFileSync(resolve(folder, url));
      const isNamedByHash = /^(assets|python)\//.test(url);
      return isNamedByHash
        ? { url, integrity: integrity(content), revision: null }
        : { url, revision: hash(content, "hex") };
    });
}

const site = {
  name: "site",
  transformIndexHtml: (html) =>
    html
      .replace("<script ", "$&data-app ")
      .replaceAll("{{home}}", address("SITE_URL"))
      .replace("{{query}}", "")
      .replace(
        '<meta charset="utf-8">',
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}">` +
          `\n    <meta name="relays" content="${RELAYS.join(" ")}">` +
          '\n    <meta name="referrer" content="same-origin">',
      ),
  generateBundle() {
    for (const { url, content } of archives.flatMap(([, pieces]) => pieces)) {
      this.emitFile({ type: "asset", fileName: url, source: content });
    }
  },
  async writeBundle({ dir }, bundle) {
    // The byte order mark tells browsers the encoding, which a static host may not.
    const licences = resolve(dir, LICENCES);
    writeFileSync(licences, `\ufeff${readFileSync(licences, "utf8")}${otherLicences()}`);
    await build({
      configFile: false,
      logLevel: "warn",
      publicDir: false,
      define: {
        APP_SCRIPT: JSON.stringify(Object.values(bundle).find((file) => file.isEntry).fileName),
        PRECACHED_FILES: JSON.stringify(precachedFiles(dir)),
        "process.env.NODE_ENV": '"production"',
      },
      build: {
        outDir: dir,
        emptyOutDir: false,
        lib: { entry: "site/sw.js", formats: ["iife"], name: "sw", fileName: () => "sw.js" },
      },
    });
  },
};

export default {
  ...client,
  plugins: [...client.plugins, site],
  worker: { format: "es" },
  define: {
    "import.meta.env.VITE_SERVER": JSON.stringify(address("SERVER")),
    PYTHON_ARCHIVES: JSON.stringify(Object.fromEntries(archives.map(([name, pieces]) => [name, pieces.map(describe)]))),
    LOCK_FILE: JSON.stringify(JSON.stringify({ info, packages: {} })),
  },
  build: {
    ...client.build,
    outDir: "../site",
    license: { fileName: LICENCES },
    chunkSizeWarningLimit: 1000,
    // One script, so that the front page does not wait for a second round trip.
    rolldownOptions: { output: { codeSplitting: false }, checks: { pluginTimings: false } },
  },
};
