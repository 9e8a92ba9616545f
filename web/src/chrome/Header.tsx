import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Lesson } from "../core/types";
import { Dialog } from "../parts/Dialog";
import { lessonOpen } from "../state/display";
import { discard, drafts, keyOf, lesson, lessonByKey, lessons, open, openFiles, workspace } from "../state/workspace";
import { Options } from "./Options";
import { Share } from "./Share";

const DWARF_PAGE = "dwarf.html";

const hasDraft = (key: string | undefined) => drafts.value.some((draft) => draft.key === key);

function Picker() {
  const current = workspace.value;
  const own = [...drafts.value, ...(current && !hasDraft(current.key) ? [current] : [])].filter(
    ({ key }) => !lessonByKey(key),
  );
  const option = (it: Lesson) => (
    <option key={keyOf(it)} value={keyOf(it)}>
      {it.number !== undefined && `${it.number}. `}
      {it.title}
      {hasDraft(keyOf(it)) && " (edited)"}
    </option>
  );
  return (
    <select
      aria-label="Lesson"
      value={current?.key}
      onChange={({ currentTarget: { value } }) => (value === DWARF_PAGE ? location.assign(value) : open(value))}
    >
      <optgroup label="Lessons">{lessons.value.filter(({ number }) => number !== undefined).map(option)}</optgroup>
      <optgroup label="On a page of its own">
        <option value={DWARF_PAGE}>DWARF with address spaces</option>
      </optgroup>
      <optgroup label="Examples">{lessons.value.filter(({ number }) => number === undefined).map(option)}</optgroup>
      {own.length > 0 && (
        <optgroup label="Your work">
          {own.map(({ key, title }) => (
            <option key={key} value={key}>
              {title}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

function Discard({ onClose }: { onClose: () => void }) {
  const confirm = () => {
    discard();
    onClose();
  };
  return (
    <Dialog title="Discard your changes?" onClose={onClose}>
      <p>What you typed and changed in “{workspace.value?.title}” will be gone.</p>
      <div class="actions">
        <button type="button" onClick={onClose}>
          Keep them
        </button>
        <button type="button" class="primary" onClick={confirm}>
          Discard
        </button>
      </div>
    </Dialog>
  );
}

export function Header() {
  const Shown = useSignal<typeof Options>();
  const chooser = useRef<HTMLInputElement>(null);
  const show = (dialog?: typeof Options) => () => {
    Shown.value = dialog;
  };
  const toggleLesson = () => {
    lessonOpen.value = !lessonOpen.value;
  };
  const onFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    void openFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <header class="bar">
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 6c9 0 7 12 16 12" />
          <circle cx="4" cy="6" r="3" />
          <circle cx="20" cy="18" r="3" />
        </svg>
        deoptscope
      </h1>
      <Picker />
      {hasDraft(workspace.value?.key) && (
        <button type="button" onClick={show(Discard)}>
          Reset
        </button>
      )}
      <span class="gap" />
      {lesson.value && (
        <button type="button" onClick={toggleLesson}>
          {lessonOpen.value ? "Hide text" : "Show text"}
        </button>
      )}
      <button
        type="button"
        title="Java sources, class files, a jar or a capture"
        onClick={() => chooser.current?.click()}
      >
        Open…
      </button>
      <input ref={chooser} type="file" multiple hidden onChange={onFiles} />
      <button type="button" onClick={show(Options)}>
        Options
      </button>
      <button type="button" onClick={show(Share)}>
        Share
      </button>
      {Shown.value && <Shown.value onClose={show()} />}
    </header>
  );
}
