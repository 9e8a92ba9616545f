// How the page is shown: embed mode, the theme, the lesson's column.
import { effect, signal } from "@preact/signals";
import * as storage from "./storage";

export const PANES = {
  java: "Java",
  bytecode: "Bytecode",
  hsail: "HSAIL",
  map: "Work-items",
  registers: "Registers",
  buffer: "Deopt buffer",
  scopes: "ScopeDescs",
  frames: "Interpreter frames",
  tabs: "Output and heap",
} as const;
export type PaneName = keyof typeof PANES;

export const DEFAULT_EMBED: PaneName[] = ["registers", "buffer", "scopes", "frames"];

const requested = new URLSearchParams(location.search).get("embed");
export const embedded = requested !== null;
const named = requested?.split(",").filter((name) => Object.hasOwn(PANES, name)) ?? [];

export const shows = (pane: PaneName) => !embedded || (named.length > 0 ? named : DEFAULT_EMBED).includes(pane);

export const theme = signal(storage.load<string>("theme") ?? "light dark");
export const lessonOpen = signal(true);

document.documentElement.classList.toggle("embedded", embedded);
effect(() => {
  document.documentElement.style.colorScheme = theme.value;
  storage.save("theme", theme.value);
});
