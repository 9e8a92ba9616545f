import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CodeLine } from "../core/types";
import { classes } from "../parts/format";
import { linked, sameLine } from "../state/selection";

/** Only this many lines are in the document; a kernel may have tens of thousands. */
const WINDOW = 80;
const STRIDE = 10;

type Props = {
  label: string;
  lines: CodeLine[];
  current: number | undefined;
  /** Goes before a line's text. */
  control?: (line: CodeLine) => ComponentChildren;
};

function isLinked(line: CodeLine) {
  const to = linked.value;
  return to?.bytecode === undefined ? sameLine(to?.source, line.source) : to.bytecode === line.bytecode;
}

/** Bytecode or HSAIL. Pointing at a line, or moving to it with the arrow keys, lights up its counterparts. */
export function Listing({ label, lines, current, control }: Props) {
  const box = useRef<HTMLElement>(null);
  const top = useSignal(0);
  const cursor = useRef(0);
  const lineHeight = () => (box.current?.firstElementChild?.getBoundingClientRect().height ?? 0) / lines.length;
  const followScroll = () => {
    top.value = Math.floor((box.current?.scrollTop ?? 0) / lineHeight() / STRIDE) * STRIDE || 0;
  };

  function reveal(index: number | undefined) {
    if (!box.current || index === undefined || index < 0) return;
    const { scrollTop, clientHeight } = box.current;
    const height = lineHeight();
    if (index * height >= scrollTop && (index + 2) * height <= scrollTop + clientHeight) return;
    box.current.scrollTop = index * height - (clientHeight - height) / 2;
    followScroll();
  }
  useLayoutEffect(() => {
    cursor.current = current ?? 0;
    reveal(current);
  }, [current, lines]);
  useLayoutEffect(() => {
    if (box.current?.matches(":hover, :focus")) return;
    const here = current !== undefined && lines[current];
    reveal(!linked.value || (here && isLinked(here)) ? current : lines.findIndex(isLinked));
  }, [linked.value]);

  function point(index: number) {
    const line = lines[index];
    if (!line) return;
    cursor.current = index;
    if (line.bytecode !== linked.value?.bytecode) linked.value = { source: line.source, bytecode: line.bytecode };
  }
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    point(cursor.current + by);
    reveal(cursor.current);
  }
  const unlink = () => {
    linked.value = undefined;
  };
  const onPointerOver = (event: Event) => point(Number((event.target as HTMLElement).closest("li")?.value ?? 0) - 1);

  const first = Math.max(0, Math.min(top.value - STRIDE, lines.length - WINDOW));
  const events = { onScroll: followScroll, onKeyDown, onPointerOver, onMouseLeave: unlink, onBlur: unlink };
  return (
    <section class="listing" ref={box} tabIndex={0} aria-label={label} {...events}>
      <ol style={{ "--first": first, "--count": lines.length }}>
        {lines.slice(first, first + WINDOW).map((line, offset) => {
          const index = first + offset;
          const [code, comment] = line.text.split(/(?=\/\/)(.*)/);
          return (
            <li
              key={index}
              value={index + 1}
              class={classes({ heading: line.heading, current: index === current, linked: isLinked(line) })}
              aria-current={index === current ? "step" : undefined}
            >
              {control?.(line)}
              {code}
              <span class="comment">{comment}</span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
