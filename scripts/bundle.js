/**
 * Builds frontend/built/ from the other folders of frontend/: node scripts/bundle.js [--check] [FRONTEND_FOLDER]
 * With --check it writes nothing, and fails if any built file is out of date.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { minify } from "terser";

/** @import {BuildOptions, Metafile, Plugin} from "esbuild" */

/**
 * @typedef {object} Bundle
 * @property {string} name In the static folder.
 * @property {string} text
 * @property {string} [entry] The module whose page or worker loads it.
 * @property {string[]} [sources] The files that it holds code of.
 * @property {string[]} [imports] The bundles that it cannot run without.
 */

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const FRONTEND = positionals[0] ?? fileURLToPath(new URL("../frontend", import.meta.url));
const [SOURCES, BUILT] = [resolve(FRONTEND), resolve(FRONTEND, "built")];

const CLASSIC_SCRIPTS = ["entries/theme.js", "lib/presses.js", "entries/service-worker.js"];
const FIRST_BUNDLE = "entries/main.js";
const WORKERS = [
  "engine/coach/worker.js",
  "engine/habits/worker.js",
  "engine/opponents/worker.js",
  "engine/solver/worker.js",
  "engine/study/worker.js",
];
/** A template links to these, although another stylesheet imports them. */
const LINKED_STYLESHEETS = ["entries/page.css", "features/feeds/together.css"];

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
  return { metafile, files: outputFiles.map(({ path, text }) => ({ name: nameOf(path), text })) };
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
 * all that the page needs at once is one file: for the game, 34.1 KB gzipped in place of 38.7 KB in 19.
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
 * The game page fetches the rules for a stage's things only for a run that has them. Every other bundle holds them.
 * @type {Plugin}
 */
const leaveOutThings = {
  name: "leave-out-things",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/things\.js$/ }, ({ importer }) =>
      nameOf(importer) === "engine/rules/position.js"
        ? { path: "things", external: true, sideEffects: false }
        : null,
    );
  },
};

/**
 * A name that lasts, in place of a hash, which no plugin can give a shared file. With esbuild's names, one edit to
 * game.js renames 50 of the game's 55 bundles in git, and the page makes one more request, for a stub, before its code.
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

/** @type {(entry: string) => Promise<Bundle[]>} */
async function bundleModule(entry) {
  const { files, metafile } = await compile({
    entryPoints: [entry],
    format: "esm",
    splitting: true,
    chunkNames: posix.join(posix.dirname(entry), "[hash]"),
    plugins: [
      keepEntryWhole(entry),
      keepAddresses(entry),
      ...(entry === FIRST_BUNDLE ? [leaveOutThings] : []),
    ],
  });
  const { outputs } = metafile;
  /** @param {string} path */
  const named = (path) => stableName(entry, outputs[path]);
  /** @param {string} path */
  const withImports = (path) => {
    const found = new Set([path]);
    for (const each of found)
      for (const { kind, path } of outputs[each].imports) if (kind === "import-statement") found.add(path);
    return [...found].map(named);
  };
  if (!Object.keys(outputs).map(named).includes(entry)) throw new Error(`${entry} has no code of its own`);

  return files.flatMap(({ name: hashed, text }) => {
    const [name, ...imports] = withImports(hashed);
    for (const { path } of outputs[hashed].imports) {
      const file = posix.basename(path);
      // A browser never retries a failed import(), so `loadModule` is given the files' names to fetch. They are
      // known only after the build, and esbuild's manifest of them would add 0.6 KB gzipped to the game's first bundle.
      const needed = withImports(path).flatMap((each) => (each === entry ? [] : posix.basename(each)));
      text = text
        .replace(new RegExp(`\\(\\)=>import\\("./${file}"\\)(?=[,)])`, "g"), JSON.stringify(needed))
        .replaceAll(file, posix.basename(named(path)));
    }
    if (text.includes('import("')) throw new Error(`${name} has an import() that is not given to loadModule`);
    const held = Object.entries(outputs[hashed].inputs).filter(([, input]) => input.bytesInOutput > 0);
    const sources = held.map(([source]) => source).filter((source) => !source.startsWith("lazy:"));
    return name ? { name, text, entry, sources, imports } : [];
  });
}

/** @param {Bundle[]} scripts Those that they load are built, and so are those that no other stylesheet imports. */
async function bundleStylesheets(scripts) {
  const { files, metafile } = await compile({ entryPoints: namesIn(SOURCES, /^(?!built\/).*\.css$/) });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  /** @param {string} name */
  const isLoaded = (name) =>
    LINKED_STYLESHEETS.includes(name) || scripts.some(({ text }) => text.includes(name));
  return files.filter(({ name }) => isLoaded(name) || !imported.includes(name));
}

/**
 * What blockfit_site/bundles.py reads. Every build changes the digest, so two builds always conflict in a merge.
 * @param {Bundle[]} bundles
 */
function manifestOf(bundles) {
  const digest = createHash("sha256");
  for (const { name, text } of bundles.sort((one, other) => (one.name < other.name ? -1 : 1)))
    digest.update(`${name}\0${text}\0`);
  const modules = bundles.flatMap(({ text, ...module }) => (module.entry ? module : []));
  return `${JSON.stringify({ digest: digest.digest("hex"), modules })}\n`;
}

const pageEntries = namesIn(SOURCES, /^entries\/.+\.js$/).filter((name) => !CLASSIC_SCRIPTS.includes(name));
const groups = await Promise.all([
  ...[...pageEntries, ...WORKERS].map(bundleModule),
  compile({ entryPoints: CLASSIC_SCRIPTS, format: "iife" }).then(({ files }) => files),
]);
groups.push(await bundleStylesheets(groups.flat()));
// Terser takes a further 3% off, gzipped. That is worth its second only where a first visit waits for the file.
for (const bundle of groups.flat().filter(({ name }) => name === FIRST_BUNDLE))
  bundle.text = (await minify(bundle.text, { module: true, ecma: 2020 })).code ?? bundle.text;
const wanted = new Map(groups.flat().map(({ name, text }) => [name, text]));
wanted.set("manifest.json", manifestOf(groups.flat()));
const present = new Map(
  namesIn(BUILT, /\.(js|css|json)$/).map((name) => [name, readFileSync(resolve(BUILT, name), "utf8")]),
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
