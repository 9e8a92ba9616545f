import { expect, test } from "vitest";
import { cli, EXAMPLES, readExample, useSite } from "./page";

const open = useSite();

/** Rows that the rebuilt frames must have, worked out from each lesson's source. */
const FRAMES: Record<string, RegExp[]> = {
  "BoundsCheck.java": [/ i 37$/, / j 64$/, / table int\[64\]$/],
  "InlinedFrames.java": [/ i 40$/, / price 140$/, / guests 0$/, / total 160$/, / people 0$/],
  "Spills.java": [/^local 2 big 5000000063$/, / half 31.5$/, / d 3969$/],
  "ColdBranch.java": [/ v 252$/],
  "TypeSpeculation.java": [/ shape Strip$/, /^stack \d Strip$/],
  "VirtualObjects.java": [/ line Line$/, / run 0$/],
  "EliminatedLocks.java": [/^monitor 0 Account$/, / ways 0$/],
  "DeadLocals.java": [/ square dead$/, / sum 632$/, / gap dead$/],
  "Divergence.java": [/ i 101$/, / v 304$/],
  "Safepoints.java": [/ i 5$/],
  "BreakIt.java": [/ price 100$/, / count 3$/],
  "MatrixProduct.java": [/ row 9$/, / column 0$/],
  "NBody.java": [/ i 50$/, / j 70$/],
};

test.each(EXAMPLES)("%s goes through all six phases, as the command line tells it", async (file) => {
  const playground = await open();
  await playground.lesson(file);
  expect(await playground.tab("Output")).toBe(readExample(file.replace(".java", ".out")));

  const told: { phases: { steps: { sentence: string }[] }[] } = JSON.parse(
    cli("explain", "--json", await playground.link()),
  );
  expect(told.phases).toHaveLength(6);
  const sentences = told.phases.flatMap(({ steps }) => steps.map(({ sentence }) => sentence.replaceAll("`", "")));
  expect(await playground.walk()).toEqual(sentences);

  await playground.rebuilt();
  const rows = await playground.rows("Interpreter frames");
  for (const row of FRAMES[file] ?? []) expect(rows).toContainEqual(expect.stringMatching(row));
});

test("the page opens on the first lesson, already run, and that takes about 15 steps", async () => {
  const playground = await open();
  await playground.page.getByRole("heading", { name: "A bounds check fails" }).waitFor();
  expect(await playground.place()).toMatch(/^1 of 1[3-8]$/);
  const answer = playground.page.getByText("The compiler left a note");
  expect(await answer.isVisible()).toBe(false);
  await playground.page.getByText("Show the answer").click();
  expect(await answer.isVisible()).toBe(true);
});

test("one pc becomes three frames, and both totals come from the same bytes", async () => {
  const playground = await open();
  await playground.lesson("InlinedFrames.java");
  await playground.rebuilt();
  const captions = await playground.region("Interpreter frames").getByRole("caption").allInnerTexts();
  expect(captions.map((caption) => caption.split(" ")[0])).toEqual(["lambda$main$0", "bill", "share"]);

  const ways = [];
  for (const total of await playground.row("Interpreter frames", /total/).all()) {
    await total.getByRole("button").click();
    ways.push((await playground.region("The value’s way").innerText()).match(/0x\w+\.\.0x\w+/)?.[0]);
  }
  expect(ways).toEqual([expect.any(String), ways[0]]);
  const bytes = playground
    .region("Deopt buffer")
    .getByRole("row")
    .filter({ has: playground.page.getByRole("button", { pressed: true }) });
  expect(await bytes.innerText()).toContain("a0 00 00 00");
});

test("rebuilt objects appear in the heap", async () => {
  const playground = await open();
  await playground.lesson("VirtualObjects.java");
  expect(await playground.tab("Heap")).not.toContain("Point");
  await playground.rebuilt();
  const heap = await playground.tab("Heap");
  expect(heap.match(/rebuilt/g)).toHaveLength(3);
  expect(heap).toMatch(/x50y3.*x50y100/);
});
