// public-api.txt lists what the types declare. It is only ever added to, which POOL_RECORD=1 does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import * as exported from "pool-sim";

import { PACKAGE } from "./support.js";

// An import would first scan all its source for names.
const ts = createRequire(import.meta.url)("typescript");
const LISTING = join(PACKAGE, "public-api.txt");
const printer = ts.createPrinter({ removeComments: true });
const declarations = readdirSync(join(PACKAGE, "types"))
  .sort()
  .map((file) => ts.createSourceFile(file, readFileSync(join(PACKAGE, "types", file), "utf8"), "latest", true))
  .flatMap((file) => file.statements.filter(({ name }) => name));

const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ");

/** Whether a line has the old one's name, and all its words in order. */
function isKept(old, line) {
  const [[name, ...words], [newName, ...rest]] = [old, line].map((text) => text.match(/[^\s(),;|]+/g));
  let at = 0;
  return name === newName && words.every((word) => (at = rest.indexOf(word, at) + 1) > 0);
}

test("the package exports what its types declare, and no more", () => {
  const values = declarations.filter((node) => ts.isClassDeclaration(node) || ts.isFunctionDeclaration(node));
  assert.deepEqual(Object.keys(exported), values.map(({ name }) => name.text).sort());
});

test("the types are only added to", () => {
  const lines = declarations.flatMap((node) => {
    const whole = print(node).replace(/^export (declare )?\w+ /, "");
    if (!node.members) return [whole];
    const head = whole.replace(/ \{ .*/, "");
    return [head, ...node.members.map((member) => `${node.name.text}.${print(member)}`)];
  });
  const recorded = readFileSync(LISTING, "utf8").split("\n").filter(Boolean);
  const lost = recorded.filter((old) => !lines.includes(old) && !lines.some((line) => isKept(old, line)));
  assert.deepEqual(lost, [], "programs rely on these; keep them, and add new ones beside them");
  if (process.env.POOL_RECORD) writeFileSync(LISTING, `${lines.join("\n")}\n`);
  else assert.deepEqual(lines, recorded, "run this again with POOL_RECORD=1");
});
