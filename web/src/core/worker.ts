// The core, off the main thread. Long work goes in slices, so that a newer request or a stop can cut in.
import init, { decodeLink, encodeLink, lastPanic, Playground, readLesson } from "../../core/core.js";
import type { Position, RunView, Setup, Shared } from "./types";

export type Request = { id: number; name: keyof Api; args: unknown[] };
export type Reply =
  { id: number; value: unknown } | { id: number; error: string; fatal: boolean } | { progress: RunView };
export type Api = typeof api;

const SLICE_MS = 25;
const PROGRESS_MS = 200;

let playground: Playground;
let started: Promise<unknown>;
let job = 0;

const reply = (message: Reply) => postMessage(message);

/** Lets waiting messages in. A timer would be throttled in a background tab. */
function breathe() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

/** Drives the playground until it has nothing left to do. False if a newer job took over. */
async function finish(showProgress: boolean) {
  const mine = ++job;
  let nextProgress = performance.now() + PROGRESS_MS;
  while (!playground.advance(SLICE_MS)) {
    if (showProgress && performance.now() > nextProgress) {
      reply({ progress: playground.runView() });
      nextProgress = performance.now() + PROGRESS_MS;
    }
    await breathe();
    if (job !== mine) return false;
  }
  return true;
}

const api = {
  start(module: WebAssembly.Module) {
    started = init({ module_or_path: module }).then(() => {
      playground = new Playground();
    });
  },
  async run(setup: Setup) {
    playground.open(setup);
    return (await finish(true)) ? playground.runView() : undefined;
  },
  async follow(position: Position) {
    playground.follow(position);
    return (await finish(false)) ? { story: playground.story(), step: playground.locate(position) } : undefined;
  },
  stop: () => playground.stop(),
  step: (index: number, fine: boolean) => playground.step(index, fine),
  locate: (position: Position) => playground.locate(position),
  map: (launch: number, cells: number) => playground.map(launch, cells),
  toggleCall: (index: number) => playground.toggleCall(index),
  markdown: (fine: boolean) => playground.markdown(fine),
  lessons: (files: [name: string, text: string][]) => files.map(([name, text]) => readLesson(name, text)),
  encodeLink: (shared: Shared) => encodeLink(shared),
  decodeLink: (link: string) => decodeLink(link),
};

self.onmessage = async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    if (name !== "start") await started;
    reply({ id, value: await (api[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    // After a trap the core's memory cannot be trusted.
    const fatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const message = error instanceof Error ? error.message : String(error);
    reply({ id, fatal, error: fatal ? `deoptscope itself failed here: ${panicOr(message)}` : message });
  }
};

function panicOr(message: string) {
  try {
    return lastPanic() ?? message;
  } catch {
    return message;
  }
}
