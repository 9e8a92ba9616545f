// The page's own parts: fetched from the site, or found inside an exported file.
import siteCoreUrl from "../../core/core_bg.wasm?url";

const inlined = (id: string) => document.getElementById(id)?.textContent ?? undefined;

export const coreUrl = inlined("inline-core") ?? siteCoreUrl;

/** The link that an exported file opens at. */
export const exportedLink = inlined("inline-link");

export function dataUrl(blob: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function asDataUrl(url: string, type: string) {
  return dataUrl(new Blob([await (await fetch(url)).arrayBuffer()], { type }));
}

/** The whole page as one HTML file. Its parts are encoded, so no text of theirs can be taken for markup. */
export async function standalonePage(fragment: string) {
  const page = document.implementation.createHTMLDocument("deoptscope");
  page.documentElement.lang = "en";
  const add = (parent: HTMLElement, tag: string, properties: object) =>
    parent.appendChild(Object.assign(page.createElement(tag), properties));
  const sheet = document.querySelector<HTMLLinkElement>("link[rel=stylesheet]");
  const script = document.querySelector<HTMLScriptElement>("script[type=module]");
  if (!sheet || !script) throw new Error("Export needs the built site: use `cargo xtask serve` without --dev.");
  add(page.head, "meta", {}).setAttribute("charset", "utf-8");
  add(page.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  add(page.head, "link", { rel: "stylesheet", href: await asDataUrl(sheet.href, "text/css") });
  add(page.body, "div", { id: "app" });
  add(page.body, "script", { type: "text/plain", id: "inline-link", textContent: fragment });
  const core = await asDataUrl(coreUrl, "application/wasm");
  add(page.body, "script", { type: "text/plain", id: "inline-core", textContent: core });
  // The script resolves addresses against its own, which a data URL cannot serve for.
  const code = (await (await fetch(script.src)).text()).replace(/<(?=\/script|!--)/gi, "\\x3C");
  add(page.body, "script", { type: "module", textContent: code });
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
