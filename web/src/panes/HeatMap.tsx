import type { ArrayHeat } from "../core/types";
import { classes, grouped } from "../parts/format";

function Cells({ array, kind }: { array: ArrayHeat; kind: "reads" | "writes" }) {
  const hottest = Math.max(1, ...array.reads, ...array.writes);
  const total = `${grouped(array[kind].reduce((sum, count) => sum + count, 0))} ${kind}`;
  return (
    <>
      <span>{total}</span>
      <span class="bars" role="img" aria-label={`The ${kind} of ${array.name}, by index`}>
        {array[kind].map((count, cell) => (
          <i
            key={cell}
            class={classes({ raced: array.racedCells.includes(cell) })}
            style={{ "--heat": count / hottest }}
            title={`From index ${cell * array.elementsPerCell}: ${grouped(count)} ${kind}`}
          />
        ))}
      </span>
    </>
  );
}

/** Each array's reads and writes. A cell's heat is its height as well as its colour. */
export function HeatMap({ arrays }: { arrays: ArrayHeat[] }) {
  return (
    <>
      {arrays.map((array, index) => (
        <div key={index} class="heat">
          <h3>{array.name}</h3>
          <Cells array={array} kind="reads" />
          <Cells array={array} kind="writes" />
          {array.notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      ))}
    </>
  );
}
