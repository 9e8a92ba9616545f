import { call } from "../core/client";
import type { Call, Inlining } from "../core/types";
import { Prose } from "../parts/Prose";
import { messageOf, run } from "../state/session";
import { change, warning, workspace } from "../state/workspace";

const OUTCOMES: Record<Call["outcome"], string> = {
  inlined: "inlined",
  intrinsic: "intrinsic",
  refused: "deoptimizes",
};

function replay(inlineData: string | undefined) {
  const options = workspace.value?.setup.options;
  if (options) change({ options: { ...options, inlineData } }, true);
}

const toggle = (index: number) =>
  call("toggleCall", index).then(replay, (error) => {
    warning.value = messageOf(error);
  });

/** The compiler's decision about each call. Changing one writes an inline file, which the compiler then replays. */
export function InlineTree({ inlining: { root, calls } }: { inlining: Inlining }) {
  const inlineData = workspace.value?.setup.options.inlineData;
  if (calls.length === 0) return <p class="empty">The compiled code of {root} has no calls.</p>;
  return (
    <div class="inlining">
      <p>
        <Prose text="Untick a call to refuse it. The GPU makes no calls, so every work-item that reaches one that is not inlined deoptimizes." />
      </p>
      <table class="plain">
        <thead>
          <tr>
            <th>Calls of {root}</th>
            <th>Decision</th>
          </tr>
        </thead>
        <tbody>
          {calls.map(({ depth, bci, callee, outcome, reason, isReplayable }, index) => (
            <tr key={index} class={outcome}>
              <td>
                <label style={{ paddingLeft: `${depth * 2}ch` }}>
                  <input
                    type="checkbox"
                    checked={outcome !== "refused"}
                    disabled={!isReplayable}
                    onChange={() => toggle(index)}
                  />
                  {callee} <span class="comment">at bci {bci}</span>
                </label>
              </td>
              <td>
                {OUTCOMES[outcome]}: {reason}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {inlineData !== undefined && (
        <section aria-label="Inline file">
          <h3>The inline file being replayed, in HotSpot’s format</h3>
          <pre>{inlineData}</pre>
          <pre class="hint">{run.value?.replayed.join("\n")}</pre>
          <button type="button" onClick={() => replay(undefined)}>
            Let the compiler decide
          </button>
        </section>
      )}
    </div>
  );
}
