import js from "@eslint/js";
import globals from "globals";

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "html"];

export default [
  { ignores: ["target", ".venv", "**/*.min.js"] },
  js.configs.recommended,
  { files: ["**/vendor/update.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/report/src/web/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly", Plot: "readonly" } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-properties": [
        "error",
        ...parsesMarkup.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
