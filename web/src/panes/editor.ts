// CodeMirror, set up for Java with our colours and highlights.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javaLanguage } from "@codemirror/lang-java";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Variable } from "../core/types";

export type Highlights = { current?: number; linked?: number; variable?: Variable };

export const setHighlights = StateEffect.define<Highlights>();

const IDENTIFIER = /(?<![.\p{ID_Continue}$])[\p{ID_Continue}$]+/gu;

function decorate(doc: Text, { current, linked, variable }: Highlights) {
  const ranges: Range<Decoration>[] = [];
  for (const [name, line] of Object.entries({ current, linked })) {
    if (line && line <= doc.lines) ranges.push(Decoration.line({ class: name }).range(doc.line(line).from));
  }
  if (variable) {
    for (let number = Math.max(1, variable.firstLine); number <= Math.min(variable.lastLine, doc.lines); number++) {
      const line = doc.line(number);
      for (const { 0: word, index } of line.text.matchAll(IDENTIFIER)) {
        const from = line.from + index;
        if (word === variable.name) ranges.push(Decoration.mark({ class: "variable" }).range(from, from + word.length));
      }
    }
  }
  return Decoration.set(ranges, true);
}

const highlights = StateField.define({
  create: () => Decoration.none,
  update(old, transaction) {
    const effect = transaction.effects.findLast((effect) => effect.is(setHighlights));
    return effect ? decorate(transaction.newDoc, effect.value) : old.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function editorState(doc: string, listeners: Extension) {
  return EditorState.create({
    doc,
    extensions: [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      // Tab is left alone, so that the keyboard can always leave the editor.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      javaLanguage,
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": "Java source", tabindex: "0" }),
      highlights,
      listeners,
    ],
  });
}
