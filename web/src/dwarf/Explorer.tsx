import "../style/dwarf.css";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Machine } from "./Machine";
import { messageOf, type Request, type Row, type View, viewOf } from "./module";

export type Choices = Request & { step?: number };
type Change = (part: Choices) => void;
type Props = {
  object: Uint8Array;
  choices: Choices;
  onChange: (choices: Choices) => void;
  /** What to show beside the chosen variable's expression. */
  beside?: (variable: Row) => ComponentChildren;
};

function Variables({ view, search, change }: { view: View; search?: string; change: Change }) {
  const choose = (id: string) => change({ variable: id, pc: "", expression: undefined });
  return (
    <section class="variables" aria-label="Variables">
      {(view.more || search) && (
        <label>
          Name contains <input value={search} onInput={(event) => change({ search: event.currentTarget.value })} />
        </label>
      )}
      {view.variables.length === 0 && <p class="empty">No named variable is in scope here.</p>}
      <ul>
        {view.variables.map((row, index) => (
          <li key={row.id}>
            {row.function !== view.variables[index - 1]?.function && <p class="hint">{row.function || "File scope"}</p>}
            <button type="button" aria-pressed={row.chosen} onClick={() => choose(row.id)}>
              <code>{row.declaration}</code> <code class="hint">= {row.value}</code>
            </button>
          </li>
        ))}
      </ul>
      {view.more && <p class="hint">There are more. Search by name to find them.</p>}
    </section>
  );
}

function Location({ view, choices, change }: { view: View; choices: Choices; change: Change }) {
  const group = useId();
  return (
    <>
      {view.homes.length > 0 && (
        <label>
          Location list
          <select onChange={(event) => change({ pc: event.currentTarget.value, expression: undefined })}>
            <option value="">At the state's pc</option>
            {view.homes.map(({ start, end, place, current }, index) => (
              <option key={index} value={start} selected={current}>
                {start}..{end}: {place}
              </option>
            ))}
          </select>
        </label>
      )}
      <label>
        Expression
        <input
          spellcheck={false}
          value={choices.expression ?? view.expression}
          onInput={(event) => change({ expression: event.currentTarget.value })}
        />
      </label>
      <fieldset>
        <legend>Reading</legend>
        {view.readings.map(({ label, value }, index) => (
          <label key={label}>
            <input
              type="radio"
              name={group}
              checked={index === (choices.reading ?? 0)}
              onChange={() => change({ reading: index })}
            />
            <span>{label}</span>
            <code>{value}</code>
          </label>
        ))}
      </fieldset>
    </>
  );
}

/** An object's variables, and one of their expressions step by step. */
export function Explorer({ object, choices, onChange, beside }: Props) {
  const [view, setView] = useState<View | string>("Loading the DWARF reader…");
  const { step, ...request } = choices;
  const key = JSON.stringify(request);
  useEffect(() => {
    viewOf(object, JSON.parse(key)).then(setView, (error) => setView(messageOf(error)));
  }, [object, key]);
  if (typeof view === "string") return <p role="alert">{view}</p>;
  const change: Change = (part) => onChange({ ...choices, step: 0, ...part });
  const chosen = view.variables.find((row) => row.chosen);
  return (
    <div class="explorer">
      <div>
        {object.length > 0 && <Variables view={view} search={choices.search} change={change} />}
        <p class="hint">{view.assumed}</p>
        <label>
          Numbering
          <select
            value={choices.numbering ?? ""}
            onChange={(event) => change({ numbering: event.currentTarget.value })}
          >
            <option value="">Automatic</option>
            {view.numberings.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <details open={object.length === 0}>
          <summary>Saved state</summary>
          <textarea
            aria-label="Saved state"
            rows={14}
            spellcheck={false}
            value={choices.state}
            onInput={(event) => change({ state: event.currentTarget.value })}
          />
        </details>
      </div>
      <div>
        {chosen && beside?.(chosen)}
        {view.readings.length > 0 && <Location view={view} choices={choices} change={change} />}
        {view.problems.length > 0 && <p role="alert">{view.problems.join("\n")}</p>}
        <Machine trace={view.trace} step={step ?? 0} onStep={(next) => change({ step: next })} />
      </div>
    </div>
  );
}
