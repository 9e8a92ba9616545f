export const hex = (bytes: number[]) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");

export const grouped = (count: number) => count.toLocaleString("en");

/** The names whose conditions hold, as a class attribute. */
export const classes = (conditions: Record<string, unknown>) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
