// The page for DWARF from other compilers: the lesson, an object of the user's, or a typed expression.
import "../style/base.css";
import "../state/display";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { useRef } from "preact/hooks";
import lessonUrl from "../../../tests/cases/dwarf/pg-c19-O0-w64.o?url&no-inline";
import lessonState from "../../../tests/cases/dwarf/pg-c19-O0-w64.state.json?raw";
import { Explorer } from "./Explorer";
import { Lesson } from "./Lesson";
import { fromFragment, MAX_OBJECT_BYTES, type Subject, toFragment } from "./link";
import { messageOf } from "./module";

const ADDRESS_PAUSE_MS = 250;
const NO_OBJECT = new Uint8Array();
const LESSON: Subject = { kind: "lesson", choices: { state: lessonState, variable: "pG" } };
const EXPRESSION: Subject = {
  kind: "expression",
  choices: { state: lessonState, expression: "constu 12, lit3, LLVM_form_aspace_address" },
};

const subject = signal<Subject>();
const lessonObject = signal<Uint8Array>();
const notice = signal("");
/** What was last done with each kind of subject, so that looking at another loses nothing. */
const kept = new Map([LESSON, EXPRESSION].map((it) => [it.kind, it]));

function show(next: Subject) {
  kept.set(next.kind, next);
  subject.value = next;
  notice.value = "";
}

const report = (error: unknown) => {
  notice.value = messageOf(error);
};

/** A JSON file is a state; anything else is an object. */
async function openFiles(files: File[]) {
  const large = files.find(({ size }) => size > MAX_OBJECT_BYTES);
  if (large) throw new Error(`${large.name} is larger than ${MAX_OBJECT_BYTES >> 20} MB. Use \`deoptscope dwarf\`.`);
  const file = files.find(({ name }) => !name.endsWith(".json"));
  if (file?.size === 0) throw new Error(`${file.name} is empty.`);
  const state = await files.find(({ name }) => name.endsWith(".json"))?.text();
  const now = subject.value ?? LESSON;
  if (file)
    show({ kind: "file", name: file.name, choices: { state }, object: new Uint8Array(await file.arrayBuffer()) });
  else if (state !== undefined) show({ ...now, choices: { ...now.choices, state } });
}

async function updateAddress() {
  const fragment = subject.value && (await toFragment(subject.value));
  history.replaceState(null, "", location.pathname + (fragment ? `#${fragment}` : ""));
  return !!fragment;
}

async function share() {
  if (!(await updateAddress())) return report("This is too large for a link. Send the object and the state as files.");
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  notice.value = copied ? "The link is copied. It opens this step." : "Copy the page's address. It opens this step.";
}

function Header({ now }: { now: Subject }) {
  const chooser = useRef<HTMLInputElement>(null);
  const titles = { lesson: "Lesson: pG", expression: "Type an expression", file: kept.get("file")?.name };
  const onFiles = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    openFiles([...(input.files ?? [])]).catch(report);
    input.value = "";
  };
  return (
    <header>
      <h1>
        <a href="./">deoptscope</a>: DWARF with address spaces
      </h1>
      {[...kept.values()].map((it) => (
        <button key={it.kind} type="button" aria-pressed={it.kind === now.kind} onClick={() => show(it)}>
          {titles[it.kind]}
        </button>
      ))}
      <button
        type="button"
        title="An amdgcn object, a cubin, a kernel.elf, or a state in JSON"
        onClick={() => chooser.current?.click()}
      >
        Open…
      </button>
      <input ref={chooser} type="file" multiple hidden onChange={onFiles} />
      <button type="button" onClick={share}>
        Share
      </button>
    </header>
  );
}

function App() {
  const now = subject.value;
  if (!now) return null;
  const object = now.kind === "lesson" ? lessonObject.value : (now.object ?? NO_OBJECT);
  return (
    <div class="dwarf-page">
      <Header now={now} />
      <main>
        {now.kind === "lesson" && <Lesson />}
        <div>
          {notice.value && <p role="alert">{notice.value}</p>}
          {object && (
            <Explorer object={object} choices={now.choices} onChange={(choices) => show({ ...now, choices })} />
          )}
        </div>
      </main>
    </div>
  );
}

async function openAddress() {
  try {
    show(location.hash ? await fromFragment(location.hash.slice(1)) : LESSON);
  } catch (error) {
    show(subject.value ?? LESSON);
    report(error);
  }
}

async function loadLesson() {
  lessonObject.value = new Uint8Array(await (await fetch(lessonUrl)).arrayBuffer());
}

render(<App />, document.getElementById("app") ?? document.body);
addEventListener("hashchange", openAddress);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]).catch(report);
});
effect(() => {
  const timer = subject.value && setTimeout(updateAddress, ADDRESS_PAUSE_MS);
  return () => clearTimeout(timer);
});
loadLesson().catch(report);
void openAddress();
