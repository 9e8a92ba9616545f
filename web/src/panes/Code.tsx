import type { CodeLine, Forced, Wavefront } from "../core/types";
import { classes } from "../parts/format";
import { Pane } from "../parts/Pane";
import { Prose } from "../parts/Prose";
import { position, step, story } from "../state/session";
import { change, workspace } from "../state/workspace";
import { Listing } from "./Listing";

const NONE: CodeLine[] = [];

export function Bytecode() {
  return (
    <Pane name="bytecode" active={step.value?.position.phase === "resume"}>
      <Listing label="Bytecode lines" lines={story.value?.bytecode ?? NONE} current={step.value?.bytecode} />
    </Pane>
  );
}

function FailButton({ line: { guard } }: { line: CodeLine }) {
  if (!guard || !story.value) return null;
  const { launch, workitem } = story.value;
  const forced = workspace.value?.setup.forced ?? [];
  const isMine = (other: Forced) => other.launch === launch && other.workitem === workitem;
  const isThis = ({ guard: it }: Forced) =>
    it.method === guard.method && it.bci === guard.bci && it.reason === guard.reason;
  const pressed = forced.filter(isMine).some(isThis);
  const toggle = () => {
    position.value = { ...position.value, phase: "guard", item: "" };
    change({
      forced: [...forced.filter((other) => !isMine(other)), ...(pressed ? [] : [{ launch, workitem, guard }])],
    });
  };
  const label = `Trip the ${guard.reason} guard at bci ${guard.bci} for work-item ${workitem}`;
  return (
    <button type="button" class="fail" aria-pressed={pressed} aria-label={label} title={label} onClick={toggle}>
      Trip
    </button>
  );
}

function Lanes({ wavefront: { active, lane, mask } }: { wavefront: Wavefront }) {
  const label = `${active.filter(Boolean).length} of ${active.length} lanes are active; ours is lane ${lane}`;
  return (
    <footer class="wavefront">
      <span>
        <Prose text="Lanes" />
      </span>
      <span class="lanes" role="img" aria-label={label} title={label}>
        {active.map((on, index) => (
          <i key={index} class={classes({ on, ours: index === lane })} />
        ))}
      </span>
      <code title="The execution mask">{mask}</code>
    </footer>
  );
}

export function Hsail() {
  const wavefront = step.value?.wavefront;
  return (
    <Pane name="hsail" active={!!wavefront} note={<span>the GPU’s code</span>}>
      <Listing
        label="HSAIL lines"
        lines={story.value?.hsail ?? NONE}
        current={step.value?.hsail}
        control={(line) => <FailButton line={line} />}
      />
      {wavefront && <Lanes wavefront={wavefront} />}
    </Pane>
  );
}
