// The built site behind a plain static server, and a Chromium to look at it. Shared by the tests and the benchmark.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const DIST = join(ROOT, "web/dist");
/** The site has to work under any path, so that is how it is always tried. */
const BASE = "/some/sub-path/";
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".wasm", "application/wasm"],
]);

function builtFiles() {
  const entries = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [path.slice(DIST.length + 1).replaceAll("\\", "/"), readFileSync(path)]));
}

/** Bytes of the page and its core, gzipped. The DWARF reader is fetched only when it is wanted. */
export function firstLoadBytes() {
  const first = [...builtFiles()].filter(([name]) => !name.includes("dwarf"));
  return first.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
}

export async function startSite() {
  const files = builtFiles();
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path.startsWith(BASE) ? path.slice(BASE.length) || "index.html" : "";
    response.writeHead(files.has(name) ? 200 : 404, { "Content-Type": TYPES.get(extname(name)) ?? "text/plain" });
    response.end(files.get(name));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({
    executablePath: process.env.DEOPTSCOPE_CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  async function close() {
    await browser.close();
    server.close();
  }
  return { url: `http://127.0.0.1:${port}${BASE}`, browser, close };
}

/**
 * Waits until the page has nothing left to run.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  await page.locator("[aria-label=Steps][aria-busy=false]").waitFor({ timeout: 300_000 });
}
