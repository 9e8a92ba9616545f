// The lower row: one value travels through it from left to right.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, Section } from "../core/types";
import { classes, hex } from "../parts/format";
import { Pane } from "../parts/Pane";
import { type Wire, Wires } from "../parts/Wires";
import { shows } from "../state/display";
import { selection } from "../state/selection";
import { run, step } from "../state/session";
import { Cards } from "./Heap";
import { shownValue, Way } from "./Way";

const TABLES = {
  registers: ["on the GPU", "Nothing is in the registers yet."],
  buffer: ["shared memory", "Empty until a work-item saves its registers here."],
  scopes: ["the compiler’s notes", "Read once the CPU has a saved pc."],
  frames: ["on the CPU", "None yet. Making them is the whole job."],
} as const;
type TableName = keyof typeof TABLES;

const isOnWay = (row: Row) => shownValue.value !== undefined && row.values.includes(shownValue.value);

function Line({ row }: { row: Row }) {
  const pending = row.state === "pending";
  const chosen = selection.value;
  const onWay = chosen?.row === row || (isOnWay(row) && (!pending || !!chosen));
  // A register may hold several values; selecting it again moves on to the next.
  const next = row.values[(row.values.indexOf(chosen?.value ?? -1) + 1) % row.values.length];
  const select = () => {
    selection.value = chosen?.row === row && chosen.value === next ? undefined : { value: next, row };
  };
  const selectable = !pending && (row.values.length > 0 || row.editable);
  const label = row.bytes.length > 0 ? <span class="offset">{row.label}</span> : row.label;
  return (
    <tr
      class={classes({ [row.state]: row.state !== "current" || !chosen, "on-way": onWay, wide: row.bytes.length > 4 })}
    >
      <th scope="row">
        {selectable ? (
          <button type="button" aria-pressed={!!chosen && onWay} onClick={select}>
            {label}
          </button>
        ) : (
          label
        )}
      </th>
      {row.bytes.length > 0 && <td class="bytes">{pending ? hex(row.bytes).replace(/\w/g, "·") : hex(row.bytes)}</td>}
      <td class="meaning" title={pending ? undefined : `${row.name} ${row.text}`}>
        <span class="name">{row.name}</span> <span class="text">{pending ? "" : row.text}</span>
        {row.right !== undefined && !pending && <span class="right"> should be {row.right}</span>}
      </td>
    </tr>
  );
}

/** Scrolls as little as it takes to show `rows`, or the last of them if they do not all fit. A new table shows its caption. */
function reveal(box: HTMLElement, rows: Element[], caption: Element | null) {
  const [first, last] = [rows[0]?.getBoundingClientRect(), rows.at(-1)?.getBoundingClientRect()];
  if (!first || !last) return;
  const frame = box.getBoundingClientRect();
  const margin = Math.min(first.height * 1.5, frame.height / 4);
  const up = Math.min(0, first.top - margin - frame.top);
  const down = Math.max(up, last.bottom + margin / 2 - frame.bottom);
  box.scrollTop += caption ? Math.min(down, caption.getBoundingClientRect().top - frame.top) : down;
}

function Table({ name, sections }: { name: TableName; sections: Section[] }) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const onWay = box.current.querySelector(".on-way.current") ?? box.current.querySelector(".on-way");
    const marked = [...box.current.querySelectorAll(".current, .fresh tr")];
    reveal(box.current, onWay ? [onWay] : marked, box.current.querySelector(".fresh caption"));
  }, [sections, shownValue.value]);
  const active = sections.some(
    ({ rows, current }) => current || rows.some((row) => row.state === "current" || isOnWay(row)),
  );
  const [note, empty] = TABLES[name];
  const isEmpty = sections.every(({ title, rows }) => !title && rows.length === 0);
  // Rebuilt objects come before the frames that will refer to them.
  const waiting = name === "frames" && isEmpty ? step.value?.heap.filter((object) => object.rebuilt) : undefined;
  return (
    <Pane
      name={name}
      active={active || !!waiting?.length}
      note={run.value?.subject === "program" && <span>{note}</span>}
    >
      <section class="tables" ref={box} tabIndex={0} aria-label={`Rows of the ${name}`}>
        {isEmpty && (waiting?.length ? <Cards objects={waiting} /> : <p class="empty">{empty}</p>)}
        {sections.map(({ title, note, rows, current }, index) => (
          <table key={index} class={classes({ fresh: current })}>
            {title && (
              <caption>
                <b>{title}</b> <span>{note}</span>
              </caption>
            )}
            <tbody>
              {rows.map((row, index) => (
                <Line key={index} row={row} />
              ))}
            </tbody>
          </table>
        ))}
      </section>
    </Pane>
  );
}

function wiresOf(machine: HTMLElement): Wire[] {
  const stops = [...machine.querySelectorAll(".tables")].flatMap((box) => {
    const row = (box.querySelector(".on-way.current") ?? box.querySelector(".on-way"))?.getBoundingClientRect();
    if (!row) return [];
    // A row that is scrolled out of sight is met at the pane's edge.
    const frame = box.getBoundingClientRect();
    const middle = Math.max(frame.top, Math.min(row.top + row.height / 2, frame.bottom));
    return [new DOMRect(frame.left, middle, frame.width, 0)];
  });
  return stops.slice(1).map((stop, index) => [stops[index] ?? stop, stop]);
}

export function Machine() {
  const all = Object.keys(TABLES) as TableName[];
  const names = run.value?.subject === "nmethods" ? (["scopes"] as const) : all.filter(shows);
  if (names.length === 0) return null;
  // Reading these makes the wires follow them.
  const [view] = [step.value, shownValue.value, selection.value];
  return (
    <>
      <div class="machine">
        {names.map((name) => (
          <Table key={name} name={name} sections={view?.[name] ?? []} />
        ))}
        <Wires find={(machine) => wiresOf(machine)} />
      </div>
      <Way />
    </>
  );
}
