import { mergeConfig } from "vitest/config";
import base from "./vite.config";

// The DWARF page is a build of its own, in a folder of its own, so that the main page stays one script.
export default mergeConfig(base, {
  build: { emptyOutDir: false, assetsDir: "dwarf", rolldownOptions: { input: "dwarf.html" } },
});
