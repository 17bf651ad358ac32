import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["**/dist", "**/*.mjs", "**/eslint.*.js"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  { files: ["**/app/src/**"], extends: [hooks.configs["recommended-latest"]] },
  {
    files: ["**/app/**"],
    // A page is full of one-line event handlers, and of numbers in text.
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNullish: false, allowAny: false },
      ],
    },
  },
);
