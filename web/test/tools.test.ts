// Captures, real nmethods, and the tools around the frames.
import { join } from "node:path";
import { expect, test } from "vitest";
import { useSite } from "./page";
import { ROOT } from "./site.js";

const open = useSite();

test("the lesson on a real JVM's frame ends with its true locals, and travels in a link", async () => {
  const playground = await open();
  await playground.lesson("Victim.java");
  await playground.walk();
  const rows = await (await open(await playground.link())).rows("Interpreter frames");
  const expected = [
    "local 1 balance 9876543210123",
    "local 1 balance dead",
    'local 5 name "alice"',
    "local 2 scale 310.25",
  ];
  expect(rows).toEqual(expect.arrayContaining(expected));
});

test("another runtime's capture opens from its two files", async () => {
  const playground = await open();
  const folder = join(ROOT, "tests/cases/captures/own-registers");
  await playground.openFiles([join(folder, "buffer.bin"), join(folder, "debug-info.json")]);
  expect(await playground.sentence()).toContain("No program runs here");
  await playground.walk();
  expect(await playground.rows("Interpreter frames")).not.toEqual([]);
});

test("a real nmethod is decoded byte by byte", async () => {
  const playground = await open();
  await playground.openFiles(join(ROOT, "tests/cases/nmethods/jdk17.json"));
  await playground.running(() => playground.page.getByRole("combobox", { name: "nmethod" }).selectOption({ index: 9 }));
  await playground.moving(() => playground.page.getByRole("checkbox", { name: "Fine steps" }).check());
  expect((await playground.walk()).join("\n")).toMatch(/Looking for pc \d+.*decodes to \d+, which stands for “bci/s);
});

test("refusing a call takes a frame away", async () => {
  const playground = await open();
  const frames = () => playground.region("Interpreter frames").getByRole("table").count();
  await playground.lesson("InliningReplay.java");
  await playground.phase("Resume");
  expect(await frames()).toBe(3);
  await playground.tab("Inlining");
  await playground.running(() => playground.page.getByRole("checkbox", { name: /lookUp/ }).click());
  expect(await frames()).toBe(2);
  expect(await playground.region("Inline file").innerText()).toMatch(/^compile InliningReplay lambda.*: used$/ms);
  expect(await playground.tab("Output")).toBe("124 -1\n");
});

test("the stack layout has the rebuilt values, on each architecture", async () => {
  const playground = await open();
  expect(await playground.tab("Stack layout")).toMatch(/No word has two owners.*j = 64/s);
  await playground.page.getByRole("combobox", { name: "Architecture" }).selectOption("sparc-v9");
  expect(await playground.tab("Stack layout")).toMatch(/register save area.*j = 64|j = 64.*register save area/s);
});

test("the heat map finds a data race", async () => {
  const playground = await open();
  await playground.lesson("Instrumentation.java");
  await playground.button("Options").click();
  const probe = playground.page.getByRole("textbox", { name: /^Instrument/ });
  await probe.fill("heatmap");
  await playground.running(() => probe.press("Enter"));
  await playground.button("Close").click();
  expect(await playground.tab("Heat map")).toMatch(/Data race: work-item 40 writes element 41/);
});
