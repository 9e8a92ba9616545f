import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { cli, kernel, type Playground, useSite } from "./page";

const open = useSite();
const folder = mkdtempSync(join(tmpdir(), "deoptscope-"));
afterAll(() => rmSync(folder, { recursive: true }));

const shown = async (playground: Playground) => [await playground.place(), await playground.sentence()];

async function saved(playground: Playground, button: string) {
  await playground.button("Share").click();
  const [file] = await Promise.all([playground.page.waitForEvent("download"), playground.button(button).click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test("a link made at a step opens at that step in a new profile", async () => {
  const playground = await open();
  // That every step's name leads back to it is tested in crate/steps.
  for (const phase of ["Save registers", "Rebuild frames", "Resume"]) {
    await playground.phase(phase);
    await playground.next();
    const other = await open(await playground.link());
    expect(await shown(other)).toEqual(await shown(playground));
    await other.page.close();
  }
  await playground.moving(() => playground.page.getByRole("checkbox", { name: "Fine steps" }).check());
  await playground.phase("Look up ScopeDesc");
  for (let count = 0; count < 9; count++) await playground.next();
  expect(await shown(await open(await playground.link()))).toEqual(await shown(playground));
});

test("a link from the command line opens, and a cut one says so", async () => {
  const link = cli("share", "examples/InlinedFrames.java", "--workitem", "40", "--base", "").trim();
  expect(await (await open(link)).sentence()).toContain("work-item 40");
  const cut = await open(link.slice(0, -40));
  expect(await cut.page.getByRole("alert").innerText()).toContain("cut short");
});

test("Markdown is what the command line prints", async () => {
  const playground = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  const link = await playground.link();
  await playground.button("Share").click();
  await playground.button("Copy as Markdown").click();
  await playground.page.getByText("Copied.").waitFor();
  const copied = await playground.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(`${cli("explain", "--markdown", link)}\n[Step through it](${link})\n`);
});

test("the exported file works from disk, with no network", async () => {
  const playground = await open();
  await playground.lesson("Spills.java");
  await playground.phase("Rebuild frames");
  const expected = await shown(playground);
  const exported = await open(pathToFileURL(await saved(playground, "Export as HTML")).href, { offline: true });
  expect(await shown(exported)).toEqual(expected);
  await exported.next();
});

test("an embed shows only the chosen panes", async () => {
  const link = await (await open()).link();
  const embed = await open(link.replace("#", "?embed=java,frames#"));
  const visible = (names: string[]) => Promise.all(names.map((name) => embed.region(name).isVisible()));
  expect(await visible(["Java", "Interpreter frames", "HSAIL", "Registers"])).toEqual([true, true, false, false]);
  await embed.next();
});

test("what is too large for a link is saved as a file, which the page and the command line open", async () => {
  const playground = await open();
  await playground.type(kernel(`out[i] = i == 44 ? 1 : 2; // ${randomBytes(30_000).toString("hex")}`));
  const file = await saved(playground, "Save as a file");
  expect(cli("explain", file)).toContain("Work-item 44");
  const other = await open();
  await other.openFiles(file);
  expect(await other.sentence()).toContain("work-item 44");
});
