import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { standalonePage } from "../core/assets";
import { call } from "../core/client";
import { Dialog } from "../parts/Dialog";
import { DEFAULT_EMBED, PANES, type PaneName } from "../state/display";
import { messageOf, position, story } from "../state/session";
import { currentFragment, LINK_FILE, MAX_LINK_LENGTH, workspace } from "../state/workspace";

function download(suffix: string, text: string) {
  const name = (workspace.value?.setup.files[0]?.name ?? "deopt").replace(/\.\w+$/, "") + suffix;
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved ${name}.`;
}

/** Saves the text as a file instead, where the browser keeps its clipboard closed. */
async function copy(text: string, suffix: string) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return download(suffix, text);
  }
}

function Address({ label, link }: { label: string; link: string }) {
  return (
    <input class="address" readOnly aria-label={label} value={link} onFocus={(event) => event.currentTarget.select()} />
  );
}

export function Share({ onClose }: { onClose: () => void }) {
  const fragment = useSignal<string>();
  const status = useSignal("");
  const panes = useSignal(DEFAULT_EMBED);
  const report = (outcome: Promise<string>) =>
    outcome.catch(messageOf).then((text) => {
      status.value = text;
    });
  useEffect(() => {
    const made = currentFragment().then((text) => {
      fragment.value = text;
      return "";
    });
    void report(made);
  }, []);

  const base = location.href.replace(/[?#].*/, "");
  const link = `${base}#${fragment.value}`;
  const embedLink = `${base}?embed=${panes.value.join(",")}#${fragment.value}`;
  const fits = (fragment.value?.length ?? 0) <= MAX_LINK_LENGTH;
  const action = (label: string, work: () => Promise<string>, primary = false) => (
    <button type="button" class={primary ? "primary" : undefined} onClick={() => report(work())}>
      {label}
    </button>
  );
  const markdown = async () =>
    copy((await call("markdown", position.value.fine)) + (fits ? `\n[Step through it](${link})\n` : ""), ".md");
  const toggle = (pane: PaneName) => {
    panes.value = panes.value.includes(pane) ? panes.value.filter((other) => other !== pane) : [...panes.value, pane];
  };

  return (
    <Dialog title="Share this step" onClose={onClose}>
      {fragment.value && (
        <>
          <p class="hint">
            {fits
              ? "The link holds the program, its options and this step. Nothing is sent to a server."
              : "This is too large for a link. Save it as a file, which Open and the command line both read."}
          </p>
          {fits && <Address label="Link" link={link} />}
          <div class="actions">
            {fits
              ? action("Copy link", () => copy(link, LINK_FILE), true)
              : action("Save as a file", async () => download(LINK_FILE, link), true)}
            {story.value && action("Copy as Markdown", markdown)}
            {action("Export as HTML", async () => download(".html", await standalonePage(fragment.value ?? "")))}
          </div>
          {fits && (
            <fieldset>
              <legend>For slides: large type, and only these panes</legend>
              {(Object.entries(PANES) as [PaneName, string][]).map(([pane, name]) => (
                <label key={pane}>
                  <input type="checkbox" checked={panes.value.includes(pane)} onChange={() => toggle(pane)} />
                  {name}
                </label>
              ))}
              <Address label="Embed link" link={embedLink} />
              {action("Copy embed link", () => copy(embedLink, LINK_FILE))}
            </fieldset>
          )}
        </>
      )}
      <p role="status" class="hint">
        {status.value}
      </p>
    </Dialog>
  );
}
