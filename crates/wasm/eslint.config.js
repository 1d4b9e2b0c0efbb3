import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "js/wasm", "example/knightmoves"]),
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["tests/frameworks/app/*.js"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
  },
);
