import { useSignal, useSignalEffect } from "@preact/signals";
import { call } from "../core/client";
import type { Fate, LaunchView, MapCell } from "../core/types";
import { classes, grouped } from "../parts/format";
import { busy, choose, position, run } from "../state/session";

const FATES: Record<Fate, string> = {
  profiled: "warm-up",
  finished: "finished",
  deoptimized: "deopt",
  neverRan: "never-ran",
  interpreted: "interpreted",
  notRun: "not run",
};

/** The core sums work-items up into at most this many cells, so a million cost no more to draw than a few. */
const cellCount = () => (innerWidth < 700 ? 64 : 128);

/** While the program runs, the launch in progress. */
const shownLaunch = (launches: LaunchView[], wanted?: number) =>
  launches.find(({ index }) => index === wanted) ?? launches.at(busy.value === "running" ? -1 : 0);

function Cells({ index, launch }: { index: number; launch: LaunchView }) {
  const cells = useSignal<MapCell[]>([]);
  useSignalEffect(() => {
    if (!run.value) return;
    call("map", index, cellCount()).then(
      (map) => {
        cells.value = map.cells;
      },
      // Whatever broke the core has been reported by the request that it broke.
      () => {},
    );
  });
  const { workitem = Number.NaN } = position.value;
  const onPointerDown = (event: Event) => {
    const example = (event.target as HTMLElement).dataset.example;
    if (example) choose(index, Number(example));
  };
  return (
    <div
      class="cells"
      role="img"
      aria-label={`Map of ${grouped(launch.count)} work-items`}
      onPointerDown={onPointerDown}
    >
      {cells.value.map(({ first, count, fate, example }) => (
        <i
          key={first}
          class={classes({ [fate]: true, chosen: first <= workitem && workitem < first + count })}
          title={`${count > 1 ? `${first} to ${first + count - 1}. ` : ""}Work-item ${example}: ${FATES[fate]}`}
          data-example={example}
        />
      ))}
    </div>
  );
}

export function WorkItems() {
  const { launches = [], subject } = run.value ?? {};
  const { launch: wanted, workitem } = position.value;
  const launch = shownLaunch(launches, wanted);
  const isPc = subject === "nmethods";
  if (!launch) return <section class="workitems" aria-label="Work-items" />;
  if (subject === "capture" && launch.count === 1) return null;
  const { index } = launch;
  const listed = launch.deopts.some((deopt) => deopt.workitem === workitem);
  return (
    <section class="workitems" aria-label="Work-items">
      {(launches.length > 1 || isPc) && (
        <select
          aria-label={isPc ? "nmethod" : "Launch"}
          value={index}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {launches.map(({ kernel, index }) => (
            <option key={index} value={index}>
              {isPc ? kernel : `Launch ${index + 1}: ${kernel}`}
            </option>
          ))}
        </select>
      )}
      {subject === "program" && (
        <label>
          Work-item
          <input
            type="number"
            min={launch.first}
            max={launch.first + launch.count - 1}
            value={workitem}
            onChange={({ currentTarget: input }) =>
              input.value && input.reportValidity() && choose(index, +input.value)
            }
          />
        </label>
      )}
      {(launch.deopts.length > (listed ? 1 : 0) || subject !== "program") && (
        <select
          aria-label={isPc ? "pc" : "Deopt"}
          value={listed ? workitem : ""}
          onChange={(event) => choose(index, Number(event.currentTarget.value))}
        >
          <option value="" disabled>
            Choose a deopt
          </option>
          {launch.deopts.map((deopt) => (
            <option key={deopt.workitem} value={deopt.workitem}>
              {deopt.workitem}: {deopt.reason}
            </option>
          ))}
        </select>
      )}
      {subject === "program" && <Cells key={index} index={index} launch={launch} />}
      <ul class="legend">
        {launch.fates.map(({ fate, count }) => (
          <li key={fate}>
            <i class={fate} /> {grouped(count)} {FATES[fate]}
          </li>
        ))}
      </ul>
    </section>
  );
}
