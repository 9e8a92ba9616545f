import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "vitest";
import { type Playground, useSite } from "./page";
import { firstLoadBytes } from "./site.js";

const open = useSite();

async function violations({ page }: Playground) {
  const found = (await new AxeBuilder({ page }).analyze()).violations;
  return found.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(" | ")}`);
}

test.each(["light", "dark"] as const)("axe finds nothing in %s", async (colorScheme) => {
  const playground = await open("", { colorScheme });
  await playground.lesson("EliminatedLocks.java");
  for (const phase of ["Save registers", "Rebuild frames", "Resume"]) {
    await playground.phase(phase);
    expect(await violations(playground), phase).toEqual([]);
  }
  for (const tab of await playground.page.getByRole("tab").all()) {
    await tab.click();
    expect(await violations(playground)).toEqual([]);
  }
  for (const dialog of ["Options", "Share"]) {
    await playground.button(dialog).click();
    expect(await violations(playground), dialog).toEqual([]);
    await playground.page.keyboard.press("Escape");
  }
  await playground.type("class {");
  expect(await violations(playground)).toEqual([]);
});

test.each([
  [360, 740],
  [1280, 720],
])("at %i by %i nothing runs off the side, and the sentence stays in sight", async (width, height) => {
  const playground = await open("", { viewport: { width, height } });
  await playground.lesson("Spills.java");
  while (await playground.button("Next step").isEnabled()) {
    await playground.next();
    expect(await playground.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    const box = await playground.region("Steps").boundingBox();
    expect(box && box.y >= 0 && box.y + box.height <= height).toBe(true);
  }
});

test("Tab reaches the controls, and gets through the editor", async () => {
  const playground = await open();
  const reached = new Set<string>();
  for (let presses = 0; presses < 90; presses++) {
    await playground.page.keyboard.press("Tab");
    reached.add(
      await playground.page.evaluate(
        () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "",
      ),
    );
  }
  for (const name of ["Lesson", "Share", "Java source", "HSAIL lines", "Next step", "Step", "Output"]) {
    expect(reached).toContain(name);
  }
});

test("the first load stays under 1.6 MB gzipped", () => {
  expect(firstLoadBytes()).toBeLessThanOrEqual(1_600_000);
});
