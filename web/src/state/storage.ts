// Local storage that never throws. Where the browser refuses, values last as long as the page.
const PREFIX = "deoptscope:";
const unsaved = new Map<string, string>();

function attempt<T>(action: () => T) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function load<T>(key: string): T | undefined {
  return attempt(() => JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null")) ?? undefined;
}

/** False if the value will not survive a reload. */
export function save(key: string, value: unknown) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

export function forget(key: string) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function keys() {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].sort();
}
