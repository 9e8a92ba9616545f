import type { ObjectView } from "../core/types";
import { classes } from "../parts/format";
import { type Wire, Wires } from "../parts/Wires";
import { step } from "../state/session";

function Card({ object }: { object: ObjectView }) {
  return (
    <table class={classes({ object: true, rebuilt: object.rebuilt, current: object.current })}>
      <caption data-address={object.address}>
        <b>{object.class}</b> {object.names.join(", ")}
        {object.rebuilt && <em>rebuilt</em>}
        {object.locked && <em>locked</em>}
        <small>{object.address}</small>
      </caption>
      <tbody>
        {object.fields.map(({ name, text, target }) => (
          <tr key={name} data-target={target}>
            <th scope="row">{name}</th>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Cards({ objects }: { objects: ObjectView[] }) {
  return (
    <div class="cards">
      {objects.map((object) => (
        <Card key={object.address} object={object} />
      ))}
    </div>
  );
}

function references(heap: HTMLElement): Wire[] {
  return [...heap.querySelectorAll<HTMLElement>("[data-target]")].flatMap((field) => {
    const target = heap.querySelector(`[data-address="${field.dataset.target}"]`);
    return target ? [[field.getBoundingClientRect(), target.getBoundingClientRect()] satisfies Wire] : [];
  });
}

/** The objects that the frames refer to, in columns by their distance from a frame. */
export function Heap() {
  const objects = step.value?.heap ?? [];
  if (objects.length === 0)
    return <p class="empty">Objects appear here as the rebuilt frames come to refer to them.</p>;
  return (
    <div class="heap">
      {[...Map.groupBy(objects, (object) => object.depth)]
        .sort(([a], [b]) => a - b)
        .map(([depth, column]) => (
          <Cards key={depth} objects={column} />
        ))}
      <Wires find={(heap) => references(heap)} />
    </div>
  );
}
