import type { Lesson } from "../core/types";
import { Prose } from "../parts/Prose";
import { keyOf, lessons, open } from "../state/workspace";

export function LessonText({ lesson }: { lesson: Lesson }) {
  const next = lessons.value[lessons.value.indexOf(lesson) + 1];
  const total = lessons.value.filter(({ number }) => number !== undefined).length;
  const explained = new Set<string>();
  return (
    <aside class="lesson" aria-label="Lesson" tabIndex={0}>
      <p class="kicker">{lesson.number === undefined ? "Example" : `Lesson ${lesson.number} of ${total}`}</p>
      <h2>{lesson.title}</h2>
      {lesson.paragraphs.map((text) => (
        <p key={text}>
          <Prose text={text} explained={explained} />
        </p>
      ))}
      <h3>Question</h3>
      <p>
        <Prose text={lesson.question} explained={explained} />
      </p>
      <details>
        <summary>Show the answer</summary>
        <p>
          <Prose text={lesson.answer} explained={explained} />
        </p>
      </details>
      <h3>Try this</h3>
      <p>
        <Prose text={lesson.exercise} explained={explained} />
      </p>
      {next && (
        <button type="button" class="onward" onClick={() => open(keyOf(next))}>
          Go on to “{next.title}”
        </button>
      )}
    </aside>
  );
}
