import { signal } from "@preact/signals";
import type { StackView } from "../core/types";
import { classes } from "../parts/format";
import { Prose } from "../parts/Prose";

const arch = signal<string>();

/** The rebuilt frames as a real JVM would lay them out, word by word. */
export function Stack({ stacks }: { stacks: StackView[] }) {
  const stack = stacks.find((it) => it.arch === arch.value) ?? stacks[0];
  if (!stack) return null;
  const choose = (event: { currentTarget: HTMLSelectElement }) => {
    arch.value = event.currentTarget.value;
  };
  return (
    <div class="stack">
      <p>
        <select aria-label="Architecture" value={stack.arch} onChange={choose}>
          {stacks.map((it) => (
            <option key={it.arch}>{it.arch}</option>
          ))}
        </select>{" "}
        <Prose text={stack.summary} />
      </p>
      <table class="plain">
        <thead>
          <tr>
            {["Frame", "Address", "Word", "Value", "Labels"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {stack.words.map(({ address, content, owner, labels, note }) => (
            <tr key={address} class={classes({ owned: owner, even: owner && owner % 2 === 0 })}>
              <td>{owner && `#${owner}`}</td>
              <td>{address}</td>
              <td>{content}</td>
              <td>
                <b>{note}</b>
              </td>
              <td>{labels.join("\n")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
