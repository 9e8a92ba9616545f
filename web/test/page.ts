// The playground as a person uses it: everything is found by role and name.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { ROOT, settled, startSite } from "./site.js";

export const EXAMPLES = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".java"));
export const readExample = (name: string) => readFileSync(join(ROOT, "examples", name), "utf8");

/** What the command line prints. */
export const cli = (...args: string[]) =>
  execFileSync(process.env.DEOPTSCOPE_CLI ?? join(ROOT, "target/debug/deoptscope"), args, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: "pipe",
  });

/** A Java program around the body of a parallel loop. */
export const kernel = (body: string, count = 64) => `import java.util.stream.IntStream;
public class Main {
    public static void main(String[] args) {
        int[] out = new int[${count}];
        IntStream.range(0, ${count}).parallel().forEach(i -> {
            ${body}
        });
    }
}
`;

/** Asks until the answer is right, since the page answers from a worker. */
export const eventually = <T>(ask: () => Promise<T>) => expect.poll(ask, { timeout: 30_000, interval: 20 });

const words = (text: string) => text.replace(/\s+/g, " ").trim();

export class Playground {
  constructor(readonly page: Page) {}

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  editor = () => this.page.getByRole("textbox", { name: "Java source" });
  sentence = async () => words(await this.region("Steps").getByRole("status").innerText());
  /** Such as "3 of 17". */
  place = async () => (await this.page.getByRole("slider", { name: "Step" }).getAttribute("aria-valuetext")) ?? "";
  rows = async (pane: string) => (await this.region(pane).getByRole("row").allInnerTexts()).map(words);
  row = (pane: string, text: RegExp): Locator => this.region(pane).getByRole("row", { name: text });

  /** Does something that starts a run, and waits for its end. */
  async running(action: () => Promise<unknown>) {
    const started = this.region("Steps").evaluateHandle((steps) => ({
      done: new Promise((resolve) => new MutationObserver(resolve).observe(steps, { attributeFilter: ["aria-busy"] })),
    }));
    const watch = await started;
    await action();
    await watch.evaluate(({ done }) => done.then(() => {}));
    await settled(this.page);
  }

  /** Does something that leads to another step, and waits for it. */
  async moving(action: () => Promise<unknown>) {
    const before = await this.place();
    await action();
    await eventually(this.place).not.toBe(before);
  }

  lesson = (file: string) => this.running(() => this.page.getByRole("combobox", { name: "Lesson" }).selectOption(file));
  next = () => this.moving(() => this.button("Next step").click());
  phase = (name: string) => this.moving(() => this.button(name).click());
  type = (source: string) =>
    this.running(async () => {
      await this.editor().press("ControlOrMeta+a");
      await this.page.keyboard.insertText(source);
    });

  async openFiles(files: Parameters<Locator["setInputFiles"]>[0]) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button("Open…").click()]);
    await this.running(() => chooser.setFiles(files));
  }

  /** Goes to the last step before the interpreter takes over. */
  async rebuilt() {
    await this.phase("Resume");
    await this.moving(() => this.button("Previous step").click());
  }

  /** Every sentence from here to the end. */
  async walk() {
    const sentences = [await this.sentence()];
    while (await this.button("Next step").isEnabled()) {
      await this.next();
      sentences.push(await this.sentence());
    }
    return sentences;
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
    return (await this.page.getByRole("tabpanel", { name }).textContent()) ?? "";
  }

  async link() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await this.button("Close").click();
    return link;
  }
}

/** Starts the site for a test file. Each page is in a new profile, and must end with no error in its console. */
export function useSite() {
  let site: Awaited<ReturnType<typeof startSite>>;
  const errors: string[] = [];
  beforeAll(async () => {
    site = await startSite();
  });
  afterEach(async () => {
    await Promise.all(site.browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => site.close());

  return async (address = "", options: BrowserContextOptions = {}) => {
    const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(new URL(address, site.url).href);
    await settled(page);
    return new Playground(page);
  };
}
