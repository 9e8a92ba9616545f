import { useLayoutEffect, useRef } from "preact/hooks";

export type Wire = [from: DOMRect, to: DOMRect];

const DOT = 3;

function path([from, to]: Wire, origin: DOMRect) {
  const y1 = from.top + from.height / 2 - origin.top;
  const y2 = to.top + to.height / 2 - origin.top;
  const x2 = to.left - origin.left;
  const dot = (x: number, y: number) =>
    `M${x - DOT} ${y}a${DOT} ${DOT} 0 1 0 ${2 * DOT} 0a${DOT} ${DOT} 0 1 0 -${2 * DOT} 0`;
  // When the target is not to the right, as on a phone, the wire runs down the left margin.
  const forward = to.left >= from.right;
  const x1 = (forward ? from.right : from.left) - origin.left;
  const bend = forward ? (x1 + x2) / 2 : Math.min(x1, x2) - 12;
  return `${dot(x1, y1)}M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}${dot(x2, y2)}`;
}

/** Lines over its parent element, drawn again after each render, scroll and change of size. */
export function Wires({ find }: { find: (parent: HTMLElement) => Wire[] }) {
  const svg = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => {
    const canvas = svg.current;
    const parent = canvas?.parentElement;
    if (!canvas || !parent) return;
    const draw = () => {
      const origin = canvas.getBoundingClientRect();
      const wires = find(parent).map((wire) => path(wire, origin));
      canvas.firstElementChild?.setAttribute("d", wires.join(""));
    };
    // An observer reports once when it starts, after layout and before the paint.
    const sizes = new ResizeObserver(draw);
    sizes.observe(canvas);
    parent.addEventListener("scroll", draw, true);
    return () => {
      sizes.disconnect();
      parent.removeEventListener("scroll", draw, true);
    };
  });
  return (
    <svg class="wires" ref={svg} aria-hidden="true">
      <path />
    </svg>
  );
}
