// Calls into the worker, and replaces the worker when it traps or hangs.
import { coreUrl } from "./assets";
import type { RunView } from "./types";
import type { Api, Reply, Request } from "./worker";
import CoreWorker from "./worker?worker&inline";

const STOP_PATIENCE_MS = 1500;

const compiled = fetch(coreUrl).then(async (response) => {
  if (!response.ok) throw new Error(`The core did not load (${response.status}). Reload the page.`);
  // Streaming needs the right media type, which not every static server sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
});

const waiting = new Map<number, PromiseWithResolvers<unknown>>();
let nextId = 1;
let progressListener: (run: RunView) => void = () => {};
let worker = spawn();

async function spawn() {
  const spawned = new CoreWorker();
  spawned.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("progress" in data) return progressListener(data.progress);
    if ("value" in data) waiting.get(data.id)?.resolve(data.value);
    else if (data.fatal) restart(data.error);
    else waiting.get(data.id)?.reject(new Error(data.error));
    waiting.delete(data.id);
  };
  spawned.postMessage({ id: 0, name: "start", args: [await compiled] } satisfies Request);
  return spawned;
}

function restart(reason: string) {
  void worker.then((old) => old.terminate());
  worker = spawn();
  for (const { reject } of waiting.values()) reject(new Error(reason));
  waiting.clear();
}

export async function call<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>) {
  const ready = await worker;
  const id = nextId++;
  const answer = Promise.withResolvers<unknown>();
  waiting.set(id, answer);
  ready.postMessage({ id, name, args } satisfies Request);
  return (await answer.promise) as Awaited<ReturnType<Api[Name]>>;
}

export function onProgress(listener: (run: RunView) => void) {
  progressListener = listener;
}

/** Ends the current job, keeping what it has found if the worker still listens. */
export function stop() {
  const patience = setTimeout(() => restart("Stopped."), STOP_PATIENCE_MS);
  const done = () => clearTimeout(patience);
  call("stop").then(done, done);
}
