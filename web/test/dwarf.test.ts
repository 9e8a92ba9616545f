import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, startSite } from "./site.js";

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

const shows = (find: () => Promise<string>) => expect.poll(find, { timeout: 30_000, interval: 20 });
const sentence = (page: Page) =>
  shows(() => page.getByRole("region", { name: "Stack machine" }).getByRole("status").innerText());
const next = (page: Page) => page.getByRole("button", { name: "Next operation" }).click();
const marked = (page: Page, space: string) => page.getByRole("table", { name: space }).locator("mark").allInnerTexts();

async function open(address = "dwarf.html") {
  const page = await (await site.browser.newContext()).newPage();
  await page.goto(new URL(address, site.url).href);
  return page;
}

async function drop(page: Page, file: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open…" }).click(),
  ]);
  await chooser.setFiles(join(ROOT, "tests/cases/dwarf", file));
}

async function shared(page: Page) {
  await page.getByRole("button", { name: "Share" }).click();
  await shows(() => page.getByRole("alert").innerText()).toContain("It opens this step");
  return open(page.url());
}

test("the lesson follows pG from local to global memory, and shows both wrong readings", async () => {
  const page = await open();
  await next(page);
  await sentence(page).toContain("loads nothing");
  await next(page);
  await sentence(page).toContain("from local 0x40. It holds the pointer global 0x100c");
  expect(await marked(page, "local")).toEqual(["0c 10 00 00", "00 00 00 00"]);
  await next(page);
  await sentence(page).toContain("At global 0x100c is 103");
  expect(await marked(page, "global")).toEqual(["67 00 00 00"]);
  await page.getByRole("radio", { name: /Ignoring the spaces global 0x1018 -> 106/ }).waitFor();
  await page.getByRole("radio", { name: /as a load global 0x6800000067/ }).check();
  await shows(() => page.getByRole("region", { name: "Stack machine" }).innerText()).toContain("1 of 6");
  for (let step = 0; step < 3; step++) await next(page);
  await sentence(page).toContain("Load from local 0x40");
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
});

test("a typed expression is evaluated, shared, and corrected", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Type an expression" }).click();
  await page.getByRole("textbox", { name: "Expression" }).fill("lit3, lit8, xderef_size 4, stack_value");
  await sentence(page).toBe("Push 3.");
  await next(page);
  await next(page);
  await sentence(await shared(page)).toBe("Load from local 0x8, and push what is there: 0xc.");
  await page.getByRole("textbox", { name: "Expression" }).fill("lit3, <b>");
  await shows(() => page.getByRole("alert").innerText()).toContain('operation 2, "<b>": there is no such operation');
});

test("a dropped object is listed and shared, and other files and links are refused", async () => {
  const page = await open();
  await drop(page, "escape-c19-O2-w64.o");
  await page.getByRole("button", { name: /__private int moved/ }).click();
  await page.getByRole("combobox", { name: "Location list" }).selectOption("0x38");
  await sentence(await shared(page)).toContain("state not supplied: SGPR33");
  await drop(page, "pg.cl");
  await shows(() => page.getByRole("alert").innerText()).toContain("not an ELF object");
  const damaged = await open("dwarf.html#1.AAAA");
  await shows(() => damaged.getByRole("alert").innerText()).toContain("link is damaged");
});

test("the DWARF tab reads a deopt's variable as its ScopeDesc does", async () => {
  const page = await open("");
  await page.getByRole("tab", { name: "DWARF" }).click();
  await page.getByRole("button", { name: /^int j = 64$/ }).click();
  const scopeDesc = page.getByRole("region", { name: "The same variable's ScopeDesc" });
  await shows(() => scopeDesc.innerText()).toMatch(/\$s\d+, normal. The rebuild reads 64/);
  await sentence(page).toBe(`The value is in ${(await scopeDesc.innerText()).match(/\$s\d+/)?.[0]}.`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download kernel.elf" }).click(),
  ]);
  expect(readFileSync(await download.path(), "latin1")).toContain("BoundsCheck.lambda$main$0");
});
