import { expect, test } from "vitest";
import { eventually, kernel, useSite } from "./page";
import { settled } from "./site.js";

const open = useSite();

test("an error is shown in place, and mending it brings the steps back", async () => {
  const playground = await open();
  await playground.type(kernel("out[i] = 1 +;"));
  expect(await playground.sentence()).toMatch(/^BoundsCheck.java:6:25: /);
  await playground.type(kernel("try { out[i] = 1 / (i - 50); } catch (Exception e) {}"));
  expect(await playground.sentence()).toContain("work-item 50");
  await playground.type("class Main { public static void main(String[] args) {} }");
  expect(await playground.sentence()).toContain("launches no kernel");
});

test.each([
  ["main", "class Main { public static void main(String[] args) { while (true) {} } }"],
  [
    "a kernel",
    kernel("while (i == 3 || i > 3) out[i] += i < 16 ? 1 : 2;").replace("i == 3 || i > 3", "i > 20 || out[i] < 3"),
  ],
])("an endless loop in %s can be stopped", async (_, source) => {
  const playground = await open();
  await playground.editor().press("ControlOrMeta+a");
  await playground.page.keyboard.insertText(source);
  await playground.button("Stop").click();
  await settled(playground.page);
  await playground.lesson("Spills.java");
  expect(await playground.sentence()).toContain("work-item 63");
});

test("a reload, another lesson and a link all keep what was typed", async () => {
  const playground = await open();
  const link = await playground.link();
  await playground.type(kernel("out[i] = 1; // mine"));
  await playground.page.reload();
  await eventually(() => playground.editor().innerText()).toContain("// mine");
  await settled(playground.page);
  await playground.lesson("Spills.java");
  // The page rewrites its address shortly after a change, which would cancel a navigation that is under way.
  const { hash } = new URL(await playground.link());
  await eventually(async () => new URL(playground.page.url()).hash).toBe(hash);
  await playground.running(() => playground.page.goto(link));
  expect(await playground.editor().innerText()).not.toContain("// mine");
  await playground.lesson("BoundsCheck.java");
  expect(await playground.editor().innerText()).toContain("// mine");
});

test("markup in source, names and output stays text", async () => {
  const playground = await open();
  const markup = "<img src=x onerror=alert(1)>";
  const source = kernel(`String s = "${markup}"; if (i == 40) System.out.println(s);`);
  await playground.openFiles({ name: "<b>Main.java", mimeType: "text/plain", buffer: Buffer.from(source) });
  expect((await playground.walk()).join()).toContain(markup);
  expect(await playground.tab("Output")).toBe(`${markup}\n`);
  expect(await playground.page.locator("img").count()).toBe(0);
});

test("a cut class file says where it is cut", async () => {
  const playground = await open();
  await playground.openFiles({ name: "A.class", mimeType: "", buffer: Buffer.from([0xca, 0xfe, 0xba, 0xbe, 0, 0]) });
  expect(await playground.sentence()).toMatch(/^A\.class: .*byte/);
});
