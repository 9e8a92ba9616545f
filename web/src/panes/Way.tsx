// The selected value's whole way in words, and the means to tamper with it.
import { computed, useSignal } from "@preact/signals";
import type { Editable, EditTarget, Row } from "../core/types";
import { Dialog } from "../parts/Dialog";
import { hex } from "../parts/format";
import { selection } from "../state/selection";
import { run, step, story } from "../state/session";
import { change, workspace } from "../state/workspace";

export const shownValue = computed(() => (selection.value ? selection.value.value : step.value?.value));
export const shownWay = computed(() => story.value?.values[shownValue.value ?? -1]);

type EditableRow = Row & { editable: Editable };

function rowToEdit(target: EditTarget) {
  const rows = [...(step.value?.buffer ?? []), ...(step.value?.scopes ?? [])].flatMap((section) => section.rows);
  const onWay = rows.filter((row) => row.values.includes(shownValue.value ?? -1));
  return [selection.value?.row, ...onWay].find((row): row is EditableRow => row?.editable?.target === target);
}

function applyEdit({ editable: { target, offset }, bytes: old }: EditableRow, bytes: number[]) {
  if (!story.value) return;
  const { launch, workitem } = story.value;
  const fresh = bytes
    .map((byte, index) => ({ launch, workitem, target, offset: offset + index, byte }))
    .filter(({ byte }, index) => byte !== old[index]);
  const place = (edit: (typeof fresh)[number]) => [edit.launch, edit.workitem, edit.target, edit.offset].join();
  const kept = workspace.value?.setup.edits.filter((edit) => !fresh.map(place).includes(place(edit))) ?? [];
  change({ edits: [...kept, ...fresh] });
}

function EditDialog({ row, onClose }: { row: EditableRow; onClose: () => void }) {
  const text = useSignal(hex(row.bytes));
  const { choices, target } = row.editable;
  const setText = (event: { currentTarget: { value: string } }) => {
    text.value = event.currentTarget.value;
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    applyEdit(
      row,
      (text.value.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16)),
    );
    onClose();
  };
  return (
    <Dialog title={target === "record" ? "Edit the saved bytes" : "Edit the debug info"} onClose={onClose}>
      <form onSubmit={onSubmit}>
        <p>
          <code>
            {row.name} {row.text}
          </code>
        </p>
        {choices.length > 0 && (
          <label>
            Location
            <select value={text.value} onChange={setText}>
              {choices.map(({ label, bytes }) => (
                <option key={label} value={hex(bytes)}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        )}
        <label>
          Bytes, in hexadecimal
          <input
            class="hex"
            required
            spellcheck={false}
            pattern={String.raw`\s*([0-9a-fA-F]{2}\s*){${row.bytes.length}}`}
            title={`${row.bytes.length} pairs of hexadecimal digits`}
            value={text.value}
            onInput={setText}
          />
        </label>
        {target === "record" && <p class="hint">The lowest byte comes first: 2a 00 00 00 is 42.</p>}
        <button type="submit" class="primary">
          Apply
        </button>
      </form>
    </Dialog>
  );
}

function Undo({ count, what, onClick }: { count: number; what: string; onClick: () => void }) {
  if (count === 0) return null;
  return (
    <button type="button" class="undo" onClick={onClick}>
      Undo {count} {what}
      {count > 1 && "s"}
    </button>
  );
}

export function Way() {
  const editing = useSignal<EditableRow>();
  const { edits = [], forced = [] } = workspace.value?.setup ?? {};
  const editButton = (target: EditTarget, label: string) => {
    const row = run.value?.subject !== "nmethods" && rowToEdit(target);
    const open = () => {
      editing.value = row || undefined;
    };
    return (
      row && (
        <button type="button" onClick={open}>
          {label}
        </button>
      )
    );
  };
  const close = () => {
    editing.value = undefined;
  };
  return (
    <section class="way" aria-label="The value’s way">
      {shownWay.value ? (
        <ol>
          {shownWay.value.stops.map(({ place, text }) => (
            <li key={place}>
              {place} <code>{text}</code>
            </li>
          ))}
        </ol>
      ) : (
        <p>Click a value to trace it from register to frame.</p>
      )}
      {editButton("record", "Edit bytes")}
      {editButton("scopes", "Edit Location")}
      <Undo count={edits.length} what="edited byte" onClick={() => change({ edits: [] })} />
      <Undo count={forced.length} what="forced guard" onClick={() => change({ forced: [] })} />
      {editing.value && <EditDialog row={editing.value} onClose={close} />}
    </section>
  );
}
