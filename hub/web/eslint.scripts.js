// For the plain Node.js scripts elsewhere in the project, which scripts/lint.sh passes by name.
import js from "@eslint/js";

const globals = { Buffer: false, URL: false, console: false, process: false };

export default [js.configs.recommended, { languageOptions: { globals } }];
