import { useMemo, useState } from "preact/hooks";
import type { DwarfView } from "../core/types";
import { type Choices, Explorer } from "./Explorer";
import type { Row } from "./module";

/** The followed deopt, read through the kernel's DWARF, beside what its ScopeDescs say. */
export function KernelTab({ view }: { view: DwarfView }) {
  const object = useMemo(() => Uint8Array.from(atob(view.elf), (character) => character.charCodeAt(0)), [view.elf]);
  const [changed, setChanged] = useState<{ of: DwarfView; choices: Choices }>();
  const choices = changed?.of === view ? changed.choices : { state: view.state };
  const beside = (variable: Row) => (
    <section aria-label="The same variable's ScopeDesc">
      <strong>ScopeDesc: </strong>
      {view.entries.find(({ depth, name }) => depth === variable.depth && name === variable.name)?.text ??
        "This variable is not in scope at the guard."}
    </section>
  );
  return (
    <>
      <p class="dwarf-links">
        <a href={`data:application/octet-stream;base64,${view.elf}`} download="kernel.elf">
          Download kernel.elf
        </a>
        <a href="dwarf.html">The lesson on address spaces, and your own objects</a>
      </p>
      <Explorer
        object={object}
        choices={choices}
        onChange={(next) => setChanged({ of: view, choices: next })}
        beside={beside}
      />
    </>
  );
}
