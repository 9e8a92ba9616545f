import { expect, test } from "vitest";
import { eventually, kernel, useSite } from "./page";

const open = useSite();

test("keys step, jump and refine; going back shows the same again", async () => {
  const playground = await open();
  const press = (key: string) => playground.moving(() => playground.page.keyboard.press(key));
  await press("5");
  const [sentence, rows] = [await playground.sentence(), await playground.rows("Deopt buffer")];
  await press("ArrowRight");
  await press("ArrowLeft");
  await press("1");
  await press("5");
  expect([await playground.sentence(), await playground.rows("Deopt buffer")]).toEqual([sentence, rows]);
  await press("f");
  expect(await playground.sentence()).toBe(sentence);
  await press("3");
  expect(await playground.page.getByRole("img", { name: /lanes are active/ }).isVisible()).toBe(true);
  await press("p");
  await playground.button("Pause").click();
  await playground.moving(() => playground.page.getByRole("slider", { name: "Step" }).press("End"));
  expect(await playground.sentence()).toContain("is done");
});

test("a value shows its whole way, and a term explains itself", async () => {
  const playground = await open();
  await playground.rebuilt();
  await playground.row("Interpreter frames", / j /).getByRole("button").press("Enter");
  const way = await playground.region("The value’s way").getByRole("listitem").allInnerTexts();
  expect(way.join("|")).toMatch(/^variable j\|register \$s\d+\|bytes 0x\w+\.\.0x\w+\|Location 0x\w+\|local \d 64$/);
  await playground.button("ScopeDescs").focus();
  expect(await playground.page.getByRole("tooltip").innerText()).toContain("one frame at one pc");
});

test("a forced guard deoptimizes a healthy work-item, and the output stays", async () => {
  const playground = await open();
  await playground.lesson("BreakIt.java");
  const workitem = playground.page.getByRole("spinbutton", { name: "Work-item" });
  await workitem.fill("20");
  await playground.running(() => workitem.press("Enter"));
  expect(await playground.button("Resume").isEnabled()).toBe(false);
  await playground.next();
  await playground.running(() => playground.button(/^Trip the BoundsCheck/).click());
  expect(await playground.sentence()).toContain("told to fail");
  await playground.rebuilt();
  expect(await playground.rows("Interpreter frames")).toContainEqual(expect.stringMatching(/ price 57$/));
  expect(await playground.tab("Output")).toBe("3 at 100 = 300\n");
});

async function breaking(variable: RegExp, button: string) {
  const playground = await open();
  await playground.lesson("BreakIt.java");
  await playground.rebuilt();
  await playground.row("Interpreter frames", variable).getByRole("button").click();
  await playground.button(button).click();
  const apply = () => playground.running(() => playground.button("Apply").click());
  return { playground, apply, bytes: playground.page.getByRole("textbox", { name: /Bytes/ }) };
}

test("an edited byte changes the frame and the output, beside the right ones", async () => {
  const { playground, apply, bytes } = await breaking(/price/, "Edit bytes");
  await bytes.fill("2a 00 00 00");
  await apply();
  const wrong = (await playground.rows("Interpreter frames")).filter((row) => row.includes("should be"));
  expect(wrong).toEqual([expect.stringMatching(/ price 42 should be 100$/)]);
  expect(await playground.tab("Output")).toMatch(/3 at 42 = 126.*3 at 100 = 300/s);
  await playground.running(() => playground.button("Undo 1 edited byte").click());
  expect(await playground.tab("Output")).toBe("3 at 100 = 300\n");
});

test("an edited Location reads another register", async () => {
  const { playground, apply } = await breaking(/price/, "Edit Location");
  const choices = playground.page.getByRole("combobox", { name: "Location" });
  await choices.selectOption({ label: await choices.getByRole("option", { name: /holds 3$/ }).innerText() });
  await apply();
  expect(await playground.tab("Output")).toContain("3 at 3 = 9");
});

test("a reference that makes no sense gets a diagnosis", async () => {
  const { playground, apply, bytes } = await breaking(/stock/, "Edit bytes");
  await bytes.fill("01 02 03 04 05 06 07 08");
  await apply();
  expect((await playground.walk()).at(-1)).toMatch(/cannot be resumed.*stock.*0x807060504030201/);
});

test("a million work-items make a map, and a click on it follows a deopt", async () => {
  const playground = await open();
  await playground.type(kernel("try { out[i] = 9 / (i % 400000 - 399999); } catch (Exception e) {}", 1_000_000));
  const cells = playground.page.getByRole("img", { name: "Map of 1,000,000 work-items" });
  await playground.running(() => cells.getByTitle(/Work-item 799999: deopt/).click());
  await eventually(playground.sentence).toContain("799999");
  expect(await playground.tab("Timeline")).toContain("Work-item 399999 deoptimized");
});
