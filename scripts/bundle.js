/**
 * Builds frontend/built/ from the other folders of frontend/: node scripts/bundle.js [--check] [FRONTEND_FOLDER]
 * With --check it writes nothing, and fails if any built file is out of date.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

/** @import {BuildOptions, Metafile, Plugin} from "esbuild" */
/** @typedef {Map<string, string>} Files Each file's text, by its name in the static folder. */

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const FRONTEND = positionals[0] ?? fileURLToPath(new URL("../frontend", import.meta.url));
const [SOURCES, BUILT] = [resolve(FRONTEND), resolve(FRONTEND, "built")];

const CLASSIC_SCRIPTS = ["entries/theme.js", "lib/presses.js", "entries/service-worker.js"];
const WORKERS = ["engine/coach/worker.js", "engine/solver/worker.js"];
/** Loaded by their own address, although another stylesheet imports them. */
const SHARED_STYLESHEETS = [
  "features/panels/documents.css",
  "entries/page.css",
  "features/feeds/together.css",
];

/** @type {(folder: string, pattern: RegExp) => string[]} */
const namesIn = (folder, pattern) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => pattern.test(name))
    .sort();

/** @param {string} path */
const nameOf = (path) => path.slice(SOURCES.length + 1).replaceAll(sep, "/");

/** @param {BuildOptions} options */
async function compile(options) {
  const { outputFiles, metafile, warnings } = await build({
    ...options,
    absWorkingDir: SOURCES,
    outbase: ".",
    outdir: ".",
    allowOverwrite: true,
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "safari15.4",
    tsconfigRaw: {},
  });
  if (warnings.length) throw new Error("esbuild's warnings count as errors");
  return { metafile, files: new Map(outputFiles.map(({ path, text }) => [nameOf(path), text])) };
}

/**
 * Keeps `import.meta.url` the address of the source file, so a module runs the same bundled or not.
 * @type {(entry: string) => Plugin}
 */
const keepAddresses = (entry) => ({
  name: "keep-addresses",
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/, namespace: "file" }, ({ path }) => {
      const address = JSON.stringify(posix.relative(posix.dirname(entry), nameOf(path)));
      const own = `new URL(${address}, import.meta.url).href`;
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", own) };
    });
  },
});

/**
 * esbuild makes a file for each set of importers. With every lazy module importing the page's entry too,
 * all that the page needs at once is one file.
 * @type {(entry: string) => Plugin}
 */
const keepEntryWhole = (entry) => ({
  name: "keep-entry-whole",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "lazy", path: nameOf(resolve(resolveDir, path)) } : null,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${entry}"; export * from "./${path}";`,
      resolveDir: SOURCES,
    }));
  },
});

/**
 * A name that lasts from build to build, in place of a hash: the folder holds the version already.
 * @param {string} entry
 * @param {Metafile["outputs"][string]} output
 * @returns {string} Empty for the file that only imports the one with the entry's code.
 */
function stableName(entry, { inputs, entryPoint }) {
  if (entry in inputs && inputs[entry].bytesInOutput > 0) return entry;
  if (entryPoint === entry) return "";
  const part = entryPoint?.replace("lazy:", "") ?? `shared/${Object.keys(inputs).at(-1)}`;
  return entry.replace(/js$/, part.replaceAll("/", "."));
}

/**
 * Gives `loadModule` of lib/load.js the names of a lazy bundle and of the shared files that it imports.
 * @type {(text: string, entry: string, files: Files) => string}
 */
const withFileNames = (text, entry, files) =>
  text.replace(/\(\)=>import\("\.\/([^"]+)"\)(?=[,)])/g, (_call, bundle) => {
    const names = new Set([bundle]);
    for (const name of names)
      for (const [, shared] of (files.get(posix.join(posix.dirname(entry), name)) ?? "").matchAll(
        /(?:from|import)"\.\/([^"]+)"/g,
      ))
        if (shared !== posix.basename(entry)) names.add(shared);
    return JSON.stringify([...names]);
  });

/** @type {(entry: string) => Promise<Files>} */
async function bundleModule(entry) {
  const { files, metafile } = await compile({
    entryPoints: [entry],
    format: "esm",
    splitting: true,
    chunkNames: posix.join(posix.dirname(entry), "[hash]"),
    plugins: [keepEntryWhole(entry), keepAddresses(entry)],
  });
  const renames = Object.entries(metafile.outputs).map(([old, output]) => [old, stableName(entry, output)]);
  /** @type {Files} */
  const renamed = new Map();
  for (const [own, name] of renames.filter(([, name]) => name)) {
    let text = files.get(own) ?? "";
    for (const [from, to] of renames.filter(([old]) => old !== entry))
      text = text.replaceAll(posix.basename(from), posix.basename(to));
    renamed.set(name, text);
  }
  if (!renamed.has(entry)) throw new Error(`${entry} has no code of its own`);
  const built = new Map([...renamed].map(([name, text]) => [name, withFileNames(text, entry, renamed)]));
  for (const [name, text] of built)
    if (text.includes('import("')) throw new Error(`${name} has an import() that is not given to loadModule`);
  return built;
}

/** Those that no other imports. */
async function bundleStylesheets() {
  const { files, metafile } = await compile({ entryPoints: namesIn(SOURCES, /^(?!built\/).*\.css$/) });
  for (const { path } of Object.values(metafile.inputs).flatMap(({ imports }) => imports))
    if (!SHARED_STYLESHEETS.includes(path)) files.delete(path);
  return files;
}

const pageEntries = namesIn(SOURCES, /^entries\/.+\.js$/).filter((name) => !CLASSIC_SCRIPTS.includes(name));
const bundles = await Promise.all([
  ...[...pageEntries, ...WORKERS].map(bundleModule),
  compile({ entryPoints: CLASSIC_SCRIPTS, format: "iife" }).then(({ files }) => files),
  bundleStylesheets(),
]);
const wanted = new Map(bundles.flatMap((files) => [...files]));
const present = new Map(
  namesIn(BUILT, /\.(js|css)$/).map((name) => [name, readFileSync(resolve(BUILT, name), "utf8")]),
);
const stale = [...new Set([...wanted.keys(), ...present.keys()])].filter(
  (name) => wanted.get(name) !== present.get(name),
);

for (const name of stale) {
  const [path, text] = [resolve(BUILT, name), wanted.get(name)];
  if (values.check) {
    console.error(`frontend/built/${name} is out of date. Run \`make bundle\`, and commit the result.`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(path);
  else {
    mkdirSync(resolve(path, ".."), { recursive: true });
    writeFileSync(path, text);
  }
}
