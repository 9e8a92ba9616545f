import type { Trace } from "./module";

type Props = { trace: Trace; step: number; onStep: (step: number) => void };

function Spaces({ trace, step }: Omit<Props, "onStep">) {
  return (
    <div class="spaces memory">
      {trace.spaces.map(({ name, lines }) => (
        <table key={name}>
          <caption>{name}</caption>
          <tbody>
            {lines.map(({ address, words }, line) => (
              <tr key={line}>
                <th scope="row">{address}</th>
                {words.map(({ bytes, steps }, word) => (
                  <td key={word} class={steps.some((read) => read < step) ? "read" : undefined}>
                    {steps.includes(step) ? <mark>{bytes}</mark> : bytes}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

/** The stack machine at one step, above the memory of each space. */
export function Machine({ trace, step: wanted, onStep }: Props) {
  const last = trace.steps.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const now = trace.steps[step];
  if (!now) return null;
  return (
    <section class="stack-machine" aria-label="Stack machine">
      <div class="controls">
        <button type="button" aria-disabled={step === 0} onClick={() => onStep(Math.max(step - 1, 0))}>
          Previous operation
        </button>
        <button
          type="button"
          class="primary"
          aria-disabled={step === last}
          onClick={() => onStep(Math.min(step + 1, last))}
        >
          Next operation
        </button>
        <span class="hint">
          {step + 1} of {last + 1}
        </span>
      </div>
      <p role="status">{now.sentence}</p>
      <div class="spaces">
        <table>
          <caption>Operations</caption>
          <tbody>
            {trace.operations.map(({ bytes, text }, index) => (
              <tr key={index} aria-current={now.operations.includes(index) && "step"}>
                <th scope="row">{bytes}</th>
                <td>{text}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <table>
          <caption>Stack, top first</caption>
          <tbody>
            {now.stack.map((entry, index) => (
              <tr key={index}>
                <td>{entry}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Spaces trace={trace} step={step} />
    </section>
  );
}
