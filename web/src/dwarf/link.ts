// A link holds the choices and the object: `1.` and then, deflated and in base64url, a line of JSON and the bytes.
import type { Choices } from "./Explorer";

/** A built-in subject has no bytes of its own. */
export type Subject = {
  kind: "lesson" | "expression" | "file";
  name?: string;
  choices: Choices;
  object?: Uint8Array<ArrayBuffer>;
};

export const MAX_OBJECT_BYTES = 64 << 20;
/** Longer links do not survive chat and mail programs. */
const MAX_LINK_LENGTH = 30_000;
const MAX_LINKED_BYTES = 1 << 20;
const VERSION = "1.";
const NEWLINE = 10;

async function transform(blob: Blob, stream: CompressionStream | DecompressionStream) {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_LINKED_BYTES) controller.error(new Error("too large"));
      else controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(blob.stream().pipeThrough(stream).pipeThrough(limit)).arrayBuffer());
}

/** Undefined if the subject is too large for a link. */
export async function toFragment({ object, ...rest }: Subject) {
  const whole = new Blob([JSON.stringify(rest), "\n", object ?? ""]);
  if (whole.size > MAX_LINKED_BYTES) return undefined;
  const packed = await transform(whole, new CompressionStream("deflate-raw")).catch(() => undefined);
  if (!packed || (packed.length * 4) / 3 > MAX_LINK_LENGTH) return undefined;
  const base64 = btoa(String.fromCharCode(...packed));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Subject> {
  try {
    if (!fragment.startsWith(VERSION)) throw new Error("another version");
    const base64 = fragment.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const bytes = await transform(new Blob([packed]), new DecompressionStream("deflate-raw"));
    const end = bytes.indexOf(NEWLINE);
    const { kind, name, choices } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (kind === "file") return { kind, name: String(name), choices: { ...choices }, object: bytes.slice(end + 1) };
    return { kind: kind === "lesson" ? kind : "expression", choices: { ...choices } };
  } catch {
    throw new Error("This link is damaged or cut short. Ask for it again, and copy all of it.");
  }
}
