import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { InputFile, Problem, SourceLine } from "../core/types";
import { Pane } from "../parts/Pane";
import { linked, sameLine, selection } from "../state/selection";
import { run, stale, step, story } from "../state/session";
import { change, workspace } from "../state/workspace";
import { editorState, setHighlights } from "./editor";
import { shownWay } from "./Way";

/** Lights up the code made from the line at `offset`. */
function link(view: EditorView, file: string, offset: number) {
  const source = { file, line: view.state.doc.lineAt(offset).number };
  if (!sameLine(source, linked.value?.source)) linked.value = { source };
  return source.line;
}

/** Selects the value of the variable at the cursor, if the frames have it. */
function selectAtCursor(view: EditorView, file: string) {
  const { head } = view.state.selection.main;
  const line = link(view, file, head);
  const word = view.state.wordAt(head);
  const name = word && view.state.sliceDoc(word.from, word.to);
  const value = story.value?.values.findLastIndex(
    ({ variable: it }) => it?.name === name && it.file === file && it.firstLine <= line && line <= it.lastLine,
  );
  if (value !== undefined && value >= 0) selection.value = { value };
}

function listeners(file: string) {
  return [
    EditorView.updateListener.of(({ docChanged, selectionSet, state, view }) => {
      if (!docChanged) return selectionSet && selectAtCursor(view, file);
      const content = state.doc.toString();
      change({ files: workspace.value?.setup.files.map((old) => (old.name === file ? { ...old, content } : old)) });
    }),
    EditorView.domEventObservers({
      mousemove: (event, view) => void link(view, file, view.posAtCoords(event, false)),
      mouseleave: () => {
        linked.value = undefined;
      },
    }),
  ];
}

function Editor({ file }: { file: InputFile }) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useSignal<EditorView>();
  const { name, content } = file;

  useLayoutEffect(() => {
    if (editor.value?.state.doc.toString() === content) return;
    editor.value?.destroy();
    editor.value = new EditorView({ state: editorState(content, listeners(name)), parent: host.current ?? undefined });
  }, [content]);
  useLayoutEffect(() => () => editor.value?.destroy(), []);

  const lineHere = (source?: SourceLine) => (!stale.value && source?.file === name ? source.line : undefined);
  useSignalEffect(() => {
    const variable = shownWay.value?.variable;
    const highlights = {
      current: lineHere(step.value?.source),
      linked: lineHere(linked.value?.source),
      variable: !stale.value && variable?.file === name ? variable : undefined,
    };
    // A signal may change while the editor is still handling the event that caused it.
    const view = editor.value;
    queueMicrotask(() => view?.dispatch({ effects: setHighlights.of(highlights) }));
  });
  useSignalEffect(() => {
    const [view, line] = [editor.value, lineHere(step.value?.source)];
    if (!view || !line || line > view.state.doc.lines || view.hasFocus) return;
    const { top, bottom, height } = view.lineBlockAt(view.state.doc.line(line).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop + height || bottom > scrollTop + clientHeight - 2 * height) {
      view.scrollDOM.scrollTop = top - (clientHeight - height) / 2;
    }
  });
  useSignalEffect(() => {
    const view = editor.value;
    const end = view?.state.doc.length ?? 0;
    const problems = (run.value?.problems ?? []).filter((problem) => problem.file === name);
    const diagnostics = problems.map(({ from, to, message }) => ({
      from: Math.min(from, end),
      to: Math.min(to, end),
      severity: "error" as const,
      message,
    }));
    view?.dispatch(setDiagnostics(view.state, diagnostics));
  });
  return <div class="editor" ref={host} />;
}

export const describeProblem = ({ file, line, column, message }: Problem) => `${file}:${line}:${column}: ${message}`;

export function Java() {
  const files = workspace.value?.setup.files ?? [];
  const sources = files.filter((file) => !file.binary);
  const chosen = useSignal<string>();
  useSignalEffect(() => {
    const file = step.value?.source?.file;
    if (file && !document.activeElement?.closest(".editor")) chosen.value = file;
  });
  const file = sources.find(({ name }) => name === chosen.value) ?? sources[0];
  const note = run.value?.subject === "capture" ? "only to read along: nothing runs" : "you can edit this";
  const picker = (
    <select
      aria-label="Source file"
      value={file?.name}
      onChange={(event) => {
        chosen.value = event.currentTarget.value;
      }}
    >
      {sources.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <Pane name="java" active note={sources.length > 1 ? picker : file && <span>{note}</span>}>
      {file ? (
        <Editor key={file.name} file={file} />
      ) : (
        <p class="empty">No source: {files.map(({ name }) => name).join(", ")}</p>
      )}
    </Pane>
  );
}
