import type { Settings } from "../core/types";
import { Dialog } from "../parts/Dialog";
import { theme } from "../state/display";
import { change, workspace } from "../state/workspace";

const SHORTCUTS = [
  ["← →", "Previous and next step"],
  ["1 to 6", "Jump to a phase"],
  ["P", "Play or pause"],
  ["F", "Fine steps"],
  ["Esc", "Clear the selection"],
];

type FieldProps = {
  label: string;
  value: number | string | undefined;
  min: number;
  max: number;
  /** What an empty field means, where it may be empty. */
  placeholder?: string;
  onChange: (value: number | undefined) => void;
};

function NumberField({ label, onChange, value, ...rest }: FieldProps) {
  const onInput = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
    input.checkValidity() && onChange(input.value === "" ? undefined : Number(input.value));
  return (
    <label>
      {label}
      <input type="number" required={!rest.placeholder} defaultValue={value} onInput={onInput} {...rest} />
    </label>
  );
}

type TextProps = { label: string; value?: string; long?: boolean; onChange: (value: string | undefined) => void };

function TextField({ label, value, long, onChange }: TextProps) {
  const field = {
    defaultValue: value,
    placeholder: "none",
    spellcheck: false,
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value.trim() || undefined),
  };
  return long ? (
    <label>
      {label}
      <textarea rows={1} {...field} />
    </label>
  ) : (
    <label>
      {label}
      <input {...field} />
    </label>
  );
}

export function Options({ onClose }: { onClose: () => void }) {
  const options = workspace.value?.setup.options;
  if (!options) return null;
  const set = (part: Partial<Settings>) => change({ options: { ...options, ...part } });
  const registers = { min: 4, max: 64 };
  const count = { min: 0, max: 2 ** 31 - 1 };
  return (
    <Dialog title="Options" onClose={onClose}>
      <NumberField
        label="Warm-up work-items"
        {...count}
        placeholder="auto"
        value={options.warmup}
        onChange={(warmup) => set({ warmup })}
      />
      <NumberField
        label="$s registers (32 bits)"
        {...registers}
        value={options.sRegisters}
        onChange={(sRegisters) => set({ sRegisters })}
      />
      <NumberField
        label="$d registers (64 bits)"
        {...registers}
        value={options.dRegisters}
        onChange={(dRegisters) => set({ dRegisters })}
      />
      <NumberField
        label="Seed for failing guards at random"
        {...count}
        placeholder="off"
        value={options.forceDeopt}
        onChange={(seed) => set({ forceDeopt: seed?.toString() })}
      />
      <label>
        Drop dead locals
        <input
          type="checkbox"
          checked={options.pruneDead}
          onChange={(event) => set({ pruneDead: event.currentTarget.checked })}
        />
      </label>
      <label>
        Trace method handles
        <input
          type="checkbox"
          checked={options.traceMethodHandles}
          onChange={(event) => set({ traceMethodHandles: event.currentTarget.checked })}
        />
      </label>
      <TextField
        label="Instrument with a class, or heatmap"
        value={options.instrument}
        onChange={(instrument) => set({ instrument })}
      />
      <TextField
        label="Inline file to replay"
        long
        value={options.inlineData}
        onChange={(inlineData) => set({ inlineData })}
      />
      <TextField label="Main class, if several" value={options.main} onChange={(main) => set({ main })} />
      <label>
        Theme
        <select
          value={theme.value}
          onChange={(event) => {
            theme.value = event.currentTarget.value;
          }}
        >
          <option value="light dark">As the system</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
      </label>
      <h3>Keys</h3>
      <dl>
        {SHORTCUTS.map(([keys, action]) => (
          <div key={keys}>
            <dt>{action}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
