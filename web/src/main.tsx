import "./style/base.css";
import "./style/layout.css";
import "./style/code.css";
import "./style/stepper.css";
import "./style/machine.css";
import "./style/tabs.css";
import { render } from "preact";
import { Header } from "./chrome/Header";
import { listen } from "./chrome/input";
import { LessonText } from "./chrome/LessonText";
import { Bytecode, Hsail } from "./panes/Code";
import { Java } from "./panes/Java";
import { Machine } from "./panes/Machine";
import { Stepper } from "./panes/Stepper";
import { Tabs } from "./panes/Tabs";
import { WorkItems } from "./panes/WorkItems";
import { Tip } from "./parts/Prose";
import { embedded, lessonOpen, shows } from "./state/display";
import { run, story } from "./state/session";
import { lesson, start, warning, workspace } from "./state/workspace";

function Warning() {
  const dismiss = () => {
    warning.value = undefined;
  };
  return warning.value ? (
    <div class="warning" role="alert">
      <p>{warning.value}</p>
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  ) : null;
}

/** A program has all three code panes; a capture only those that it brings code for. */
function Code() {
  const isProgram = (run.value?.subject ?? "program") === "program";
  return (
    <div class="code">
      {(isProgram || workspace.value?.setup.files.some((file) => !file.binary)) && <Java />}
      {(isProgram || !!story.value?.bytecode.length) && <Bytecode />}
      {(isProgram || !!story.value?.hsail.length) && <Hsail />}
    </div>
  );
}

function App() {
  return (
    <>
      {!embedded && <Header />}
      {!embedded && lessonOpen.value && lesson.value && <LessonText key={lesson.value.title} lesson={lesson.value} />}
      <main>
        {embedded && <h1 class="unseen">deoptscope</h1>}
        <div class="stage">
          <Warning />
          <Code />
          {shows("map") && <WorkItems />}
          <Stepper />
          <Machine />
        </div>
        {shows("tabs") && <Tabs key={workspace.value?.key} />}
        <Tip />
      </main>
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
listen();
void start();
