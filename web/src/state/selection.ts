// What the user points at: a value, a row of bytes, a line of code.
import { signal } from "@preact/signals";
import type { Row, SourceLine } from "../core/types";

export type Selection = { value?: number; row?: Row };

/** Overrides the value that the step is about. */
export const selection = signal<Selection>();

/** The place in the code whose counterparts light up in the other two panes. */
export const linked = signal<{ source?: SourceLine; bytecode?: number }>();

export function clearSelection() {
  selection.value = undefined;
}

export const sameLine = (a?: SourceLine, b?: SourceLine) => !!a && a.file === b?.file && a.line === b.line;
