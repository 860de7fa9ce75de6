import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  {ignores: ["dist", "test-results"]},
  js.configs.recommended,
  ...typescript.configs.strict,
  {files: ["**/*.js"], languageOptions: {globals: {...globals.node, ...globals.browser}}},
  {
    rules: {
      // Names and words stay text in the page.
      "no-restricted-syntax": [
        "error",
        "JSXAttribute[name.name='dangerouslySetInnerHTML']",
        "MemberExpression[property.name=/^(inner|outer)HTML$/]",
      ],
    },
  },
];
