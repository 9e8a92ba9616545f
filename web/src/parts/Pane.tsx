import type { ComponentChildren } from "preact";
import { PANES, type PaneName, shows } from "../state/display";
import { Prose } from "./Prose";

type Props = { name: PaneName; active: boolean; note?: ComponentChildren; children: ComponentChildren };

/** A titled card, which stays quiet unless the step concerns it. */
export function Pane({ name, active, note, children }: Props) {
  if (!shows(name)) return null;
  return (
    <section class={`pane ${name} ${active ? "active" : "quiet"}`} aria-label={PANES[name]}>
      <header>
        <h2>
          <Prose text={PANES[name]} />
        </h2>
        {note}
      </header>
      {children}
    </section>
  );
}
