import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative addresses let the site live under any sub-path.
  base: "./",
  // One script and one style sheet, so that the export to a single file can inline them.
  build: { target: "es2023", modulePreload: false, chunkSizeWarningLimit: 1000 },
  assetsInclude: ["**/*.bin"],
  server: { fs: { allow: [".", "../examples", "../tests/cases/dwarf"] } },
  test: { include: ["test/*.test.ts"], testTimeout: 300_000, hookTimeout: 120_000, fileParallelism: false },
});
