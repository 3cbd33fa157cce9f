import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "examples/app/kit/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["starbattle/**", "examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node } },
];
