// Times the built page in Chromium, and prints one JSON object. Usage: node test/bench.js [FILE.java ...]
import { basename } from "node:path";
import { firstLoadBytes, settled, startSite } from "./site.js";

const EDITS = 5;

const site = await startSite();

async function freshPage() {
  const page = await site.browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(site.url);
  await settled(page);
  return page;
}

/**
 * Milliseconds from the next `event` until the page has laid out its answer: a changed `attribute` of `selector`.
 * The time is left as a promise in `window.timing`.
 */
function startTiming({ event, selector, attribute }) {
  window.timing = new Promise((resolve) => {
    let start;
    addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
    const element = document.querySelector(selector);
    const observer = new MutationObserver(() => {
      if (element.getAttribute("aria-busy") === "true") return;
      observer.disconnect();
      // A microtask comes after the rest of this render; asking for a size forces style and layout.
      queueMicrotask(() => resolve(document.body.offsetHeight && performance.now() - start));
    });
    observer.observe(element, { attributeFilter: [attribute] });
  });
}

async function timed(page, what, action) {
  await page.evaluate(startTiming, what);
  await action();
  return page.evaluate(() => window.timing);
}

const RUN = { selector: "[aria-label=Steps]", attribute: "aria-busy" };
const STEP = { event: "click", selector: "[aria-label=Step]", attribute: "aria-valuetext" };

async function timeProgram(file) {
  const page = await freshPage();
  const ms = await timed(page, { ...RUN, event: "change" }, () => page.locator("[type=file]").setInputFiles(file));
  await page.getByRole("tab", { name: "Output" }).click();
  const stdout = await page.getByRole("tabpanel").textContent();
  await page.close();
  // What follows the run is a second one, which records the first work-item's steps.
  return { name: basename(file), seconds: ms / 1000, stdout };
}

async function timeLessons() {
  const page = await freshPage();
  const picker = page.getByRole("combobox", { name: "Lesson" });
  const next = page.getByRole("button", { name: "Next step" });
  const [edits, steps] = [[], []];
  for (const option of await picker.locator("[label=Lessons] option").all()) {
    await picker.selectOption(await option.getAttribute("value"));
    await settled(page);
    while (await next.isEnabled()) steps.push(await timed(page, STEP, () => next.click()));
    await page.getByRole("textbox", { name: "Java source" }).press("ControlOrMeta+End");
    for (let edit = 0; edit < EDITS; edit++) {
      edits.push(await timed(page, { ...RUN, event: "keydown" }, () => page.keyboard.press("Space")));
    }
  }
  return { editToTraceMs: summary(edits), stepMs: summary(steps) };
}

function summary(times) {
  times.sort((a, b) => a - b);
  return { median: times[times.length >> 1], worst: times.at(-1) };
}

try {
  const programs = [];
  for (const file of process.argv.slice(2)) programs.push(await timeProgram(file));
  console.log(JSON.stringify({ programs, ...(await timeLessons()), firstLoadBytes: firstLoadBytes() }));
} finally {
  await site.close();
}
