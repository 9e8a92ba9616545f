import { computed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { EventKind, Output } from "../core/types";
import { KernelTab } from "../dwarf/KernelTab";
import { choose, position, run, step, story } from "../state/session";
import { Heap } from "./Heap";
import { HeatMap } from "./HeatMap";
import { InlineTree } from "./InlineTree";
import { describeProblem } from "./Java";
import { Stack } from "./Stack";

function Printed({ output: { stdout, stderr, status } }: { output: Output }) {
  if (!stdout && !stderr && !status) return <p class="empty">The program has printed nothing.</p>;
  return (
    <pre>
      {stdout}
      <span class="stderr">{stderr}</span>
      {!!status && <span class="status">exit status {status}</span>}
    </pre>
  );
}

function Outputs() {
  if (!run.value) return null;
  const { output, problems, notice } = run.value;
  const right = story.value?.rightOutput;
  if (problems.length > 0) return <pre class="stderr">{problems.map(describeProblem).join("\n")}</pre>;
  const printed = (
    <>
      <Printed output={output} />
      {notice && story.value && <p class="stderr">{notice}</p>}
    </>
  );
  if (!right) return printed;
  return (
    <div class="compared">
      <section aria-label="With your edits">
        <h3>With your edits</h3>
        {printed}
      </section>
      <section aria-label="Right output">
        <h3>Right output</h3>
        <Printed output={right} />
      </section>
    </div>
  );
}

const SYMBOLS: Record<EventKind, string> = { launch: "▸", compile: "◆", dispatch: "→", deopt: "✕", collect: "↺" };

function Timeline() {
  const events = run.value?.timeline ?? [];
  if (events.length === 0) return <p class="empty">Nothing has been launched.</p>;
  const at = position.value;
  return (
    <ol class="timeline">
      {events.map(({ kind, launch, workitem, text }, index) => (
        <li key={index} class={kind}>
          <span aria-hidden="true">{SYMBOLS[kind]}</span>
          {workitem === undefined ? (
            <p>{text}</p>
          ) : (
            <button
              type="button"
              aria-current={launch === at.launch && workitem === at.workitem}
              onClick={() => choose(launch, workitem)}
            >
              {text}
            </button>
          )}
        </li>
      ))}
    </ol>
  );
}

/** The tab that the step concerns. Only a change of it overrides the user's choice. */
const suggested = computed(() => {
  if (step.value?.heap.some((object) => object.current && object.rebuilt)) return "Heap";
  return step.value?.position.phase === "resume" || story.value?.rightOutput ? "Output" : undefined;
});

export function Tabs() {
  const chosen = useSignal("Output");
  useSignalEffect(() => {
    if (suggested.value) chosen.value = suggested.value;
  });
  const isProgram = (run.value?.subject ?? "program") === "program";
  const tabs = new Map<string, ComponentChildren>([
    ["Output", <Outputs key="output" />],
    ["Heap", <Heap key="heap" />],
    ["Timeline", <Timeline key="timeline" />],
  ]);
  if (!isProgram && !run.value?.notice) tabs.delete("Output");
  if (!isProgram) tabs.delete("Timeline");
  if (story.value?.inlining) tabs.set("Inlining", <InlineTree inlining={story.value.inlining} />);
  if (story.value?.stacks.length) tabs.set("Stack layout", <Stack stacks={story.value.stacks} />);
  const heat = run.value?.launches.find(({ index }) => index === position.value.launch)?.heat;
  if (heat?.length) tabs.set("Heat map", <HeatMap arrays={heat} />);
  if (story.value?.dwarf) tabs.set("DWARF", <KernelTab view={story.value.dwarf} />);
  const names = [...tabs.keys()];
  const shown = tabs.has(chosen.value) ? chosen.value : (names[0] ?? "");

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = (names.indexOf(shown) + by + names.length) % names.length;
    chosen.value = names[next] ?? shown;
    (event.currentTarget as HTMLElement).querySelectorAll("button")[next]?.focus();
  }
  return (
    <section class="tabs" aria-label="More views">
      <div role="tablist" onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={(event) => {
              chosen.value = name;
              event.currentTarget.closest(".tabs")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
            }}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" tabIndex={0} aria-label={shown}>
        {tabs.get(shown)}
      </div>
    </section>
  );
}
