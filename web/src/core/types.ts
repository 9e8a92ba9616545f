// The view types are declared in crate/steps; `cargo xtask wasm` generates their TypeScript.
export type * from "../../core/core.js";
