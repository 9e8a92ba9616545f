import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { GLOSSARY } from "./glossary";

const MEANINGS = new Map(Object.entries(GLOSSARY).map(([term, meaning]) => [term.toLowerCase(), meaning]));
const TERMS = [...MEANINGS.keys()].sort((a, b) => b.length - a.length).join("|");
const CODE = String.raw`\$[sdc]\d+|0x[\da-f]+(?:\.\.0x[\da-f]+)?`;
const WORDS = String.raw`(?<![\w$.])(?:(${CODE})|(${TERMS})s?)(?![\w$])`;
/** What a program has printed is between curly quotes, and is left as it is. */
const MARKED = new RegExp(`“.*”|\`([^\`]+)\`|${WORDS}`, "gi");

const tip = signal<{ meaning: string; at: DOMRect }>();
export const hideTip = () => {
  tip.value = undefined;
};

function Term({ meaning, children }: { meaning: string; children: string }) {
  const show = (event: Event) => {
    tip.value = { meaning, at: (event.currentTarget as Element).getBoundingClientRect() };
  };
  const events = { onClick: show, onFocus: show, onMouseEnter: show, onBlur: hideTip, onMouseLeave: hideTip };
  return (
    <button type="button" class="term" aria-description={meaning} {...events}>
      {children}
    </button>
  );
}

/** Plain text, with registers, addresses and words between backticks set as code, and each term explained where it first appears. */
export function Prose({ text, explained = new Set() }: { text: string; explained?: Set<string> }) {
  const parts: ComponentChildren[] = [];
  let end = 0;
  for (const match of text.matchAll(MARKED)) {
    const [whole, quoted, word, term = ""] = match;
    const code = quoted ?? word;
    const meaning = MEANINGS.get(term.toLowerCase());
    if (!code && (!meaning || explained.has(meaning))) continue;
    if (meaning) explained.add(meaning);
    // A line may break after a button, so the punctuation that follows one is tied to it.
    const stop = text.slice(match.index + whole.length).match(/^[.,:;?)]*/)?.[0] ?? "";
    const marked = meaning ? (
      <span class="tied">
        <Term meaning={meaning}>{whole}</Term>
        {stop}
      </span>
    ) : (
      <>
        <code>{code}</code>
        {stop}
      </>
    );
    parts.push(text.slice(end, match.index), marked);
    end = match.index + whole.length + stop.length;
  }
  return <>{[...parts, text.slice(end)]}</>;
}

/** The explanation of the term under the pointer or the focus. */
export function Tip() {
  if (!tip.value) return null;
  const { meaning, at } = tip.value;
  const left = `clamp(0.5rem, ${at.left}px, 100vw - 21rem)`;
  const place = at.top > innerHeight * 0.75 ? { bottom: `${innerHeight - at.top}px` } : { top: `${at.bottom}px` };
  return (
    <div class="tip" role="tooltip" style={{ left, ...place }}>
      {meaning}
    </div>
  );
}
