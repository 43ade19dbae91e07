import { createRequire } from "node:module";

// scripts/needs/browser.sh installs these.
const require = createRequire(new URL(".tools/browser/", import.meta.url));
const [js, globals] = [require("@eslint/js"), require("globals")];

export default [
  { ignores: ["target/", ".tools/", ".venv/", "fuzz/target/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
