// The DWARF reader is a module of its own, so that the first load does not pay for it. Its calls are short.
import init, { Explorer, type Request, type View } from "../../core/dwarf.js";
import moduleUrl from "../../core/dwarf_bg.wasm?url";

export type { Request, Row, Trace, View } from "../../core/dwarf.js";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

let started: Promise<unknown> | undefined;
let opened: { object: Uint8Array; explorer: Explorer } | undefined;

async function start() {
  const response = await fetch(moduleUrl).catch(() => undefined);
  if (response?.ok) return init({ module_or_path: await response.arrayBuffer() });
  started = undefined;
  throw new Error("The DWARF reader did not load. It is on the site, and is not part of an exported file.");
}

export async function viewOf(object: Uint8Array, request: Request): Promise<View> {
  started ??= start();
  await started;
  if (opened?.object !== object) {
    opened?.explorer.free();
    opened = { object, explorer: new Explorer(object) };
  }
  return opened.explorer.view(request);
}
