import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { stop } from "../core/client";
import type { Phase } from "../core/types";
import { classes, grouped } from "../parts/format";
import { Prose } from "../parts/Prose";
import * as session from "../state/session";
import { describeProblem } from "./Java";

export const PHASES: [Phase, string][] = [
  ["run", "Run"],
  ["guard", "Guard fails"],
  ["save", "Save registers"],
  ["lookup", "Look up ScopeDesc"],
  ["rebuild", "Rebuild frames"],
  ["resume", "Resume"],
];

/** Work that ends sooner than this shows no progress, so that typing does not flicker. */
const PROGRESS_AFTER_MS = 400;

function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

function Phases() {
  const step = session.step.value;
  return (
    <ol class="phases">
      {PHASES.map(([phase, name]) => {
        const span = step?.phases.find((span) => span.phase === phase);
        const done = span && step ? Math.max(0, Math.min(1, (step.index - span.first + 1) / span.count)) : 0;
        return (
          <li key={phase} style={{ "--done": done }}>
            <button
              type="button"
              disabled={!span}
              aria-current={step?.position.phase === phase ? "step" : undefined}
              onClick={() => session.goToPhase(phase)}
            >
              <span>{name}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function Controls() {
  const { index = 0, count = 0 } = session.step.value ?? {};
  const playing = session.playing.value;
  const by = (steps: number) => () => {
    session.pause();
    void session.move(steps);
  };
  return (
    <div class="controls">
      <div class="buttons">
        <button
          type="button"
          aria-label="Previous step"
          title="Previous step (←)"
          aria-disabled={index === 0}
          onClick={by(-1)}
        >
          <Icon path="M10 3 5 8l5 5" />
        </button>
        <button
          type="button"
          aria-label={playing ? "Pause" : "Play"}
          title="Play or pause (P)"
          onClick={session.togglePlay}
        >
          <Icon path={playing ? "M5.500 3v10M10.500 3v10" : "M5 3v10l8-5z"} />
        </button>
        <button type="button" class="primary" title="Next step (→)" aria-disabled={index + 1 >= count} onClick={by(1)}>
          Next step
          <Icon path="m6 3 5 5-5 5" />
        </button>
      </div>
      <div class="scrub">
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${index + 1} of ${count}`}
          max={Math.max(0, count - 1)}
          value={index}
          onInput={(event) => session.goTo(Number(event.currentTarget.value))}
        />
        <span class="count">{count > 0 && `${grouped(index + 1)} of ${grouped(count)}`}</span>
      </div>
    </div>
  );
}

function Progress() {
  const launch = session.run.value?.launches.at(-1);
  const done = launch?.fates.reduce((sum, { fate, count }) => sum + (fate === "notRun" ? 0 : count), 0) ?? 0;
  const running = session.busy.value === "running";
  const inLaunch = running && launch && done < launch.count;
  return (
    <p class="sentence progress">
      <span>
        {running ? "Running" : "Following the work-item"}
        {inLaunch ? `: ${grouped(done)} of ${grouped(launch.count)} work-items` : "…"}
      </span>
      <progress aria-label="Progress" {...(inLaunch ? { max: launch.count, value: done } : {})} />
      <button type="button" onClick={stop}>
        Stop
      </button>
    </p>
  );
}

function Sentence() {
  const step = session.step.value;
  const { problems: [problem, ...more] = [], notice } = session.run.value ?? {};
  const trouble = problem && describeProblem(problem) + (more.length > 0 ? ` (and ${more.length} more)` : "");
  return (
    <p class={classes({ sentence: true, alarm: trouble || step?.alarm })}>
      <span>{trouble || <Prose text={step?.sentence ?? session.failure.value ?? notice ?? ""} />}</span>
    </p>
  );
}

export function Stepper() {
  const slow = useSignal(false);
  const busy = !!session.busy.value;
  useEffect(() => {
    slow.value = false;
    if (!busy) return;
    const timer = setTimeout(() => {
      slow.value = true;
    }, PROGRESS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  return (
    <section class="stepper" aria-label="Steps" aria-busy={busy}>
      <Phases />
      <label class="fine" title="Every instruction, store and byte (F)">
        <input
          type="checkbox"
          checked={session.position.value.fine}
          onChange={(event) => session.setFine(event.currentTarget.checked)}
        />
        Fine steps
      </label>
      <div class="telling" role="status">
        {busy && slow.value ? <Progress /> : <Sentence />}
      </div>
      <Controls />
    </section>
  );
}
