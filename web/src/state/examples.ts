// The files of examples/, built into the page.
import { call } from "../core/client";

const EXAMPLES = import.meta.glob<string>("../../../examples/*.java", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** A lesson in a folder of its own opens the capture beside it. */
const IN_FOLDERS = import.meta.glob<string>("../../../examples/*/*.java", {
  query: "?raw",
  import: "default",
  eager: true,
});
const CAPTURED = import.meta.glob<string>("../../../examples/*/*.{bin,json}", {
  query: "?url&inline",
  import: "default",
  eager: true,
});

const nameOf = (path: string) => path.replace(/.*\//, "");
export const binaryFile = (name: string, dataUrl: string) => ({
  name,
  content: dataUrl.slice(dataUrl.indexOf(",") + 1),
  binary: true,
});

export async function readLessons() {
  const files = Object.entries({ ...EXAMPLES, ...IN_FOLDERS });
  const read = await call(
    "lessons",
    files.map(([path, text]) => [nameOf(path), text]),
  );
  for (const [index, [path]] of files.entries()) {
    const beside = Object.entries(CAPTURED).filter(
      ([other]) => other.replace(/[^/]*$/, "") === path.replace(/[^/]*$/, ""),
    );
    read[index]?.start.setup.files.push(...beside.map(([other, url]) => binaryFile(nameOf(other), url)));
  }
  return read.filter((lesson) => lesson !== undefined).sort((a, b) => (a.number ?? 99) - (b.number ?? 99));
}
