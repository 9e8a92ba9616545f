// The run and the story being shown, and every way of moving through them.
import { batch, computed, signal } from "@preact/signals";
import { call, onProgress } from "../core/client";
import type { Phase, Position, RunView, Setup, StepView, StoryView } from "../core/types";
import { clearSelection } from "./selection";

const PLAY_MS = { coarse: 2600, fine: 450 };

export const START: Position = { launch: undefined, workitem: undefined, phase: "run", item: "", fine: false };

export const position = signal(START);
export const run = signal<RunView>();
export const story = signal<StoryView>();
export const step = signal<StepView>();
export const busy = signal<"running" | "following" | undefined>("running");
/** Why there is no story. */
export const failure = signal<string>();
/** The story is of an earlier text, because the present one does not compile. */
export const stale = computed(() => (run.value?.problems.length ?? 0) > 0);
export const playing = signal(false);

/** Counts requests for a run or a story, so that a late answer to an earlier one is dropped. */
let generation = 0;
/** The step last asked for, which may be ahead of the one shown. */
let wanted = 0;
let playTimer: ReturnType<typeof setTimeout>;

onProgress((partial) => {
  if (busy.value === "running") run.value = partial;
});

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function show(view: StepView) {
  batch(() => {
    step.value = view;
    position.value = view.position;
  });
}

function showNothing(reason: string | undefined) {
  batch(() => {
    failure.value = reason;
    story.value = step.value = busy.value = undefined;
  });
}

/**
 * Runs `setup` and shows the step at the current position.
 * With `keepWorkitem` false, a work-item that no longer deoptimizes gives way to one that does.
 */
export async function rerun(setup: Setup, keepWorkitem: boolean) {
  const mine = ++generation;
  pause();
  busy.value = "running";
  try {
    const result = await call("run", setup);
    if (mine !== generation || !result) return;
    run.value = result;
    if (result.problems.length > 0) {
      busy.value = undefined;
      return;
    }
    if (result.launches.length === 0) return showNothing(undefined);
    const { launch, workitem } = position.value;
    const stillDeopts = result.launches
      .find(({ index }) => index === launch)
      ?.deopts.some((deopt) => deopt.workitem === workitem);
    await follow(keepWorkitem || stillDeopts ? {} : { launch: undefined, workitem: undefined });
  } catch (error) {
    if (mine !== generation) return;
    run.value = undefined;
    showNothing(messageOf(error));
  }
}

async function follow(change: Partial<Position>) {
  const mine = ++generation;
  position.value = { ...position.value, ...change };
  busy.value = "following";
  try {
    const told = await call("follow", position.value);
    if (mine !== generation || !told) return;
    wanted = told.step.index;
    batch(() => {
      if (told.story.workitem !== story.value?.workitem) clearSelection();
      story.value = told.story;
      busy.value = failure.value = undefined;
      show(told.step);
    });
  } catch (error) {
    if (mine === generation) showNothing(messageOf(error));
  }
}

/** Turns to another work-item, or with none named, to the launch's first deopt. */
export function choose(launch: number, workitem?: number) {
  if (busy.value === "running" || stale.value) return;
  pause();
  void follow({ launch, workitem });
}

/** Forgets what is shown, before another program is opened. */
export function reset(start: Position) {
  batch(() => {
    showNothing(undefined);
    clearSelection();
    run.value = undefined;
    position.value = start;
  });
}

async function request(answer: Promise<StepView>) {
  const mine = generation;
  try {
    const view = await answer;
    if (mine !== generation) return;
    batch(() => {
      clearSelection();
      show(view);
    });
    return view;
  } catch (error) {
    if (mine === generation) showNothing(messageOf(error));
  }
}

export async function goTo(index: number) {
  const now = step.value;
  if (!now || busy.value) return;
  wanted = Math.max(0, Math.min(index, now.count - 1));
  await request(call("step", wanted, now.position.fine));
}

export const move = (by: number) => goTo(wanted + by);

export function goToPhase(phase: Phase) {
  const span = step.value?.phases.find((span) => span.phase === phase);
  if (span) void goTo(span.first);
}

export async function setFine(fine: boolean) {
  if (!step.value || busy.value) return;
  position.value = { ...position.value, fine };
  wanted = (await request(call("locate", position.value)))?.index ?? wanted;
}

const atEnd = () => !step.value || step.value.index === step.value.count - 1;

export function pause() {
  clearTimeout(playTimer);
  playing.value = false;
}

export function togglePlay() {
  if (playing.value) return pause();
  playing.value = true;
  const tick = async () => {
    await (atEnd() ? goTo(0) : move(1));
    if (atEnd()) pause();
    else if (playing.value) playTimer = setTimeout(tick, position.value.fine ? PLAY_MS.fine : PLAY_MS.coarse);
  };
  void tick();
}
