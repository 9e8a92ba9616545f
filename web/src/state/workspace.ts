// What is being worked on, where it came from, and how it is kept.
//
// Each lesson, and each link or set of files that has been changed, has a draft of its own. Nothing replaces a draft
// but typing in it, so opening something else never loses work.
import { computed, effect, signal } from "@preact/signals";
import { dataUrl, exportedLink } from "../core/assets";
import { call } from "../core/client";
import type { InputFile, Lesson, Position, Setup } from "../core/types";
import { binaryFile, readLessons } from "./examples";
import { messageOf, position, rerun, reset, START } from "./session";
import * as storage from "./storage";

const TYPING_PAUSE_MS = 40;
const ADDRESS_PAUSE_MS = 250;
const MAX_FILE_BYTES = 64 << 20;
/** Longer links do not survive chat and mail programs. */
export const MAX_LINK_LENGTH = 30_000;
export const LINK_FILE = ".deoptscope";
const LINK_KEY = "link";
const DRAFT = "draft:";

export type Workspace = { key: string; title: string; setup: Setup };

export const lessons = signal<Lesson[]>([]);
export const workspace = signal<Workspace>();
export const drafts = signal(storedDrafts());
/** Something that went wrong outside the program: a damaged link, an unreadable file. */
export const warning = signal<string>();

export const keyOf = (lesson: Lesson) => lesson.start.setup.files[0]?.name ?? "";
export const lessonByKey = (key: string | undefined) => lessons.value.find((lesson) => keyOf(lesson) === key);
/** A link made from a lesson shows that lesson's text too. */
export const lesson = computed(() => lessonByKey(workspace.value?.setup.files[0]?.name));

function storedDrafts() {
  const keys = storage.keys().filter((key) => key.startsWith(DRAFT));
  return keys.flatMap((key) => storage.load<Workspace>(key) ?? []);
}

function enter(next: Workspace, start: Position) {
  reset(start);
  workspace.value = next;
  if (next.key !== LINK_KEY) storage.save("last", next.key);
  return rerun(next.setup, true);
}

/** Opens a lesson or a draft. False if there is none by that key. */
export function open(key: string | undefined, start?: Position) {
  const found = lessonByKey(key);
  const draft = storage.load<Workspace>(DRAFT + key);
  const next = draft ?? (found && { key: keyOf(found), title: found.title, setup: found.start.setup });
  if (next) void enter(next, start ?? (draft ? undefined : found?.start.position) ?? START);
  return !!next;
}

async function openLink(link: string) {
  try {
    const shared = await call("decodeLink", link);
    warning.value = undefined;
    void enter({ key: LINK_KEY, title: titleOf(shared.setup.files), setup: shared.setup }, shared.position);
    return true;
  } catch (error) {
    warning.value = messageOf(error);
    return false;
  }
}

const titleOf = (files: InputFile[]) => `${files[0]?.name ?? "Untitled"}${files.length > 1 ? " and more" : ""}`;
const ownKey = () => `own-${Date.now()}`;

function keep(draft: Workspace) {
  if (!storage.save(DRAFT + draft.key, draft)) {
    warning.value = "This browser will not store your work. Use Share to keep it before you leave.";
  }
  storage.save("last", draft.key);
  if (!drafts.value.some(({ key }) => key === draft.key)) drafts.value = [...drafts.value, draft];
}

let typingTimer: ReturnType<typeof setTimeout>;

/** Changes the setup, keeps it as a draft, and runs it again. */
export function change(part: Partial<Setup>, keepWorkitem = !part.files && !part.options) {
  const now = workspace.value;
  if (!now) return;
  // Edited bytes are offsets into one compilation, so they go when anything changes that compilation.
  const setup = { ...now.setup, edits: [], ...part };
  const next = { ...now, key: now.key === LINK_KEY ? ownKey() : now.key, setup };
  workspace.value = next;
  keep(next);
  remember();
  clearTimeout(typingTimer);
  const run = () => workspace.value === next && rerun(setup, keepWorkitem);
  typingTimer = setTimeout(run, part.files ? TYPING_PAUSE_MS : 0);
}

/** Drops the current draft. A lesson goes back to its first state. */
export function discard() {
  const key = workspace.value?.key;
  storage.forget(DRAFT + key);
  drafts.value = storedDrafts();
  open(key) || openFirstLesson();
}

const openFirstLesson = () => open(lessons.value.map(keyOf)[0]);

async function read(file: File): Promise<InputFile> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${MAX_FILE_BYTES >> 20} MB.`);
  if (file.name.endsWith(".java")) return { name: file.name, content: await file.text(), binary: false };
  return binaryFile(file.name, await dataUrl(file));
}

export async function openFiles(chosen: File[]) {
  const options = lessons.value[0]?.start.setup.options;
  const [first] = chosen;
  if (!first || !options) return;
  try {
    if (first.name.endsWith(LINK_FILE)) return void (await openLink((await first.text()).trim()));
    if (chosen.length === 1 && (await first.slice(0, 4).text()) === "\x7fELF") {
      throw new Error(
        `${first.name} is an ELF object. Choose “DWARF with address spaces” among the lessons, and open it there.`,
      );
    }
    const files = await Promise.all(chosen.map(read));
    const next = { key: ownKey(), title: titleOf(files), setup: { files, options, forced: [], edits: [] } };
    warning.value = undefined;
    // Binary files cannot be typed in, and may be too large to store.
    if (files.some((file) => !file.binary)) keep(next);
    await enter(next, START);
  } catch (error) {
    warning.value = messageOf(error);
  }
}

/** The fragment of a link to the present step. */
export async function currentFragment() {
  const setup = workspace.value?.setup;
  return setup ? call("encodeLink", { setup, position: position.value }) : "";
}

/** Notes in the browser's history which draft a reload should come back to. */
function remember(address?: string) {
  history.replaceState({ key: workspace.value?.key, position: position.value }, "", address);
}

function followAddress() {
  let timer: ReturnType<typeof setTimeout>;
  effect(() => {
    const [shown, at] = [workspace.value, position.value];
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const fragment = await currentFragment().catch(() => "");
      if (shown !== workspace.value || at !== position.value) return;
      const fits = fragment && fragment.length <= MAX_LINK_LENGTH;
      remember(location.pathname + location.search + (fits ? `#${fragment}` : ""));
    }, ADDRESS_PAUSE_MS);
  });
}

async function openAddress() {
  const state: { key?: string; position?: Position } | null = history.state;
  if (open(state?.key, state?.position)) return true;
  const link = location.hash.slice(1) || exportedLink;
  return !!link && openLink(link);
}

export async function start() {
  try {
    lessons.value = await readLessons();
    (await openAddress()) || open(storage.load("last")) || openFirstLesson();
    addEventListener("hashchange", openAddress);
    followAddress();
  } catch (error) {
    reset(START);
    warning.value = messageOf(error);
  }
}
