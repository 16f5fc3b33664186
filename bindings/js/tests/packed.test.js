// The tarball, installed in an empty project, wherever JavaScript runs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { deserialize } from "node:v8";
import { build, createServer } from "vite";

import { PACKAGE, ROOT, SCENES, launch, newPage, pool, serve } from "./support.js";

const project = mkdtempSync(join(tmpdir(), "pool-js-"));
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
function write(name, text) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), text);
}
function blocks(page, language) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return Array.from(text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), ([, block]) => block);
}

write("package.json", '{"type": "module"}');
const tarball = run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", tarball);
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

const EXPECTED = pool("simulate", SCENES);
/** A module that plays every scene. */
const player = (from, report) => `
  import { init, simulate } from "${from}";
  init().then(() => ${report}(${JSON.stringify(SCENES)}.map((scene) => simulate(scene))));`;

/** A page that plays them itself, and in a worker. */
function writeSite(from) {
  write("index.html", '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
  write("worker.js", player(from, "postMessage"));
  const main = `${player(from, "((results) => (window.here = results))")}
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (window.there = data);`;
  write("main.js", main);
}

async function checkSite(t, url) {
  const page = await newPage(t, browser, url);
  await page.goto(url);
  const results = await page.waitForFunction("window.here && window.there && [here, there]");
  assert.deepEqual(await results.jsonValue(), [EXPECTED, EXPECTED]);
  // Vite's client would log an error if its server went first.
  await page.close();
}

test("the manual's code runs in Node, and has the right types", () => {
  const pages = ["README.md", "bindings/js/README.md", "docs/javascript.md"].filter(
    (page) => blocks(page, "js").length,
  );
  assert.ok(pages.length >= 2);
  pages.forEach((page, index) => {
    for (const type of ["js", "ts"]) write(`manual-${index}.${type}`, blocks(page, "js").join("\n"));
    assert.match(run("node", `manual-${index}.js`), /pocketed/, page);
  });
  write("wrong.ts", 'import { play } from "pool-sim";\n// @ts-expect-error\nplay([[1, 1]], { speed: "fast" });');
  const sources = ["wrong.ts", ...pages.map((_, index) => `manual-${index}.ts`)];
  const flags = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext"];
  execFileSync(join(PACKAGE, "node_modules/.bin/tsc"), [...flags, ...sources], { cwd: project, stdio: "inherit" });
});

test("it gives the command's bits in a worker of Node's", () => {
  write(
    "thread.js",
    `import { parentPort } from "node:worker_threads";${player("pool-sim", "parentPort.postMessage")}`,
  );
  const script = `
    import { Worker } from "node:worker_threads";
    import { serialize } from "node:v8";
    new Worker("./thread.js").on("message", (results) => console.log(serialize(results).toString("base64")));`;
  write("threads.js", script);
  assert.deepEqual(deserialize(Buffer.from(run("node", "threads.js"), "base64")), EXPECTED);
});

test("it gives them in Chromium from plain modules", async (t) => {
  writeSite("./node_modules/pool-sim/src/index.js");
  await checkSite(t, await serve(t, project));
});

test("the manual's page runs in Chromium", async (t) => {
  write("manual.html", `<link rel="icon" href="data:,">${blocks("docs/javascript.md", "html")[0]}`);
  const url = await serve(t, project);
  const page = await newPage(t, browser, url);
  await page.goto(`${url}manual.html`);
  const [{ game }] = pool("simulate", [{ game: "nine-ball", shots: [{ speed: 6 }] }]);
  await page.getByText(game.rulings[0].reason).waitFor();
});

test("it gives them when Vite has bundled it", async (t) => {
  writeSite("pool-sim");
  await build({ root: project, logLevel: "warn" });
  await checkSite(t, await serve(t, join(project, "dist")));
});

test("it gives them from Vite's development server", async (t) => {
  writeSite("pool-sim");
  const server = await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await checkSite(t, server.resolvedUrls.local[0]);
});
