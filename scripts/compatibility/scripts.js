/** Finds the browser APIs that scripts use. The type checker tells whose `timeout` or `at` each one is. */

import { relative, resolve } from "node:path";
import * as ast from "typescript/ast";
import { API } from "typescript/sync";
import { compat, lackedBy, lookUp } from "./floor.js";

/** @import {Identifier} from "@mdn/browser-compat-data" */
/** @import {Checker} from "typescript/sync" */
/** @import {Use} from "./floor.js" */

/** @type {Record<string, string>} TypeScript's names for what MDN files elsewhere. */
const OWNERS = { ReadonlyArray: "Array", ReadonlySet: "Set", ReadonlyMap: "Map", IteratorObject: "Iterator" };
const ELEMENTS = ["HTMLElement", "Element"];

/** The names of the globals and members that some browser lacks. Asking the checker about any other is wasted. */
const DOUBTFUL = new Set(
  [compat.api, compat.javascript.builtins]
    .flatMap((group) => Object.entries(group))
    .flatMap((owner) => [owner, ...Object.entries(owner[1])])
    .filter(([, feature]) => lackedBy(/** @type {Identifier} */ (feature)).length)
    .map(([name]) => name.replace(/_static$/, "")),
);

/**
 * @param {string} type
 * @param {string} member
 */
function memberOf(type, member) {
  const owner = OWNERS[type] ?? type.replace(/Constructor$/, "").replace(/^\w+\d+Array$/, "TypedArray");
  return lookUp(compat.api, owner, member) ?? lookUp(compat.javascript.builtins, owner, member);
}

/**
 * @param {Checker} checker
 * @param {ast.Identifier} node
 * @param {string} declarer The interface that declares it, or "" for a global.
 */
function featureOf(checker, { text, parent, pos }, declarer) {
  const global = () =>
    lookUp(compat.api, text) ?? memberOf("Window", text) ?? lookUp(compat.javascript.builtins, text);
  if (!ast.isPropertyAccessExpression(parent) || parent.name.pos !== pos)
    return declarer ? memberOf(declarer, text) : global();
  const receiver = parent.expression.getText();
  const found = memberOf(receiver, `${text}_static`) ?? memberOf(declarer, text);
  if (found || /^(window|self|globalThis)$/.test(receiver)) return found ?? global();
  // MDN files a mixin's members under the classes that have it.
  const type =
    checker.getNonNullableType(checker.getTypeAtLocation(parent.expression)).getSymbol()?.name ?? "";
  const owners = type.endsWith("Element") ? [type, ...ELEMENTS] : [type];
  return owners.map((owner) => memberOf(owner, text)).find(Boolean);
}

/**
 * Whether it is followed by `?.`, or lies in a branch of a test such as `"share" in navigator`
 * or `navigator.canShare?.()`.
 * @param {ast.Identifier} node
 */
function hasFallback(node) {
  const { text: source } = node.getSourceFile();
  if (ast.isPropertyAccessExpression(node.parent) && source.startsWith("?.", node.end)) return true;
  const test = new RegExp(
    `"${node.text}" in |typeof [\\w.]*\\b${node.text}\\b|\\.(can)?${node.text}\\?\\.`,
    "i",
  );
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (ast.isIfStatement(outer) && test.test(outer.expression.getText())) return true;
    if (ast.isConditionalExpression(outer) && test.test(outer.condition.getText())) return true;
    if (ast.isBinaryExpression(outer) && test.test(outer.left.getText())) return true;
  }
  return false;
}

/**
 * @param {ast.Node} node
 * @param {ast.Identifier[]} found
 */
function identifiersIn(node, found = []) {
  if (ast.isIdentifier(node) && DOUBTFUL.has(node.text)) found.push(node);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

/**
 * @param {string} root A folder with a tsconfig.json.
 * @returns {Generator<Use>}
 */
export function* usesInScripts(root) {
  const api = new API({ cwd: root });
  try {
    const [{ program, checker }] = api
      .createSnapshot({ openProjects: [resolve(root, "tsconfig.json")] })
      .getProjects();
    for (const path of program.getSourceFileNames().filter((name) => name.endsWith(".js"))) {
      const file = /** @type {ast.SourceFile} */ (program.getSourceFile(path));
      const nodes = identifiersIn(file);
      let guardedAt = -1;
      for (const [index, symbol] of checker.getSymbolAtLocation(nodes).entries()) {
        if (!symbol?.declarations.some((each) => /\/lib\.[\w.]+\.d\.ts$/.test(each.path))) continue;
        const node = nodes[index];
        const feature = featureOf(checker, node, symbol.getParent()?.name ?? "");
        if (!feature || !lackedBy(feature).length) continue;
        // What follows a newer feature's `?.` is reached only where that exists.
        if (hasFallback(node) || node.pos === guardedAt) {
          guardedAt = node.end + "?.".length;
          continue;
        }
        const { line } = file.getLineAndCharacterOfPosition(node.getStart());
        yield { place: `${relative(root, path)}:${line + 1}`, name: node.text, feature };
      }
    }
  } finally {
    api.close();
  }
}
