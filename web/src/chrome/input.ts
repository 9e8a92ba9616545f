// Keys and dropped files, anywhere on the page.
import { PHASES } from "../panes/Stepper";
import { hideTip } from "../parts/Prose";
import { clearSelection } from "../state/selection";
import { goToPhase, move, pause, position, setFine, togglePlay } from "../state/session";
import { openFiles } from "../state/workspace";

const stepping = (by: number) => () => {
  pause();
  void move(by);
};

const KEYS: Record<string, () => void> = {
  ArrowLeft: stepping(-1),
  ArrowRight: stepping(1),
  p: togglePlay,
  f: () => setFine(!position.value.fine),
  Escape: () => {
    hideTip();
    clearSelection();
  },
  ...Object.fromEntries(PHASES.map(([phase], index) => [index + 1, () => goToPhase(phase)])),
};

const HAS_OWN_KEYS = "dialog, select, textarea, input:not([type=checkbox]), [contenteditable]";

function onKeyDown(event: KeyboardEvent) {
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || modified || event.defaultPrevented || (event.target as Element).closest(HAS_OWN_KEYS)) return;
  event.preventDefault();
  action();
}

async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesOf))).flat());
  }
}

async function onDrop(event: DragEvent) {
  const { files = [], items = [] } = event.dataTransfer ?? {};
  if (files.length === 0) return;
  // The editor would otherwise paste the file's text.
  event.preventDefault();
  event.stopPropagation();
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const hasFolder = entries.some((entry) => entry.isDirectory);
  await openFiles(hasFolder ? (await Promise.all(entries.map(filesOf))).flat() : [...files]);
}

export function listen() {
  addEventListener("keydown", onKeyDown);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", onDrop, true);
}
