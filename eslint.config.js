import js from '@eslint/js';
import i18next from 'eslint-plugin-i18next';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importRule, SOURCES, TESTS } from './scripts/lint/import-rule.js';

const root = import.meta.dirname;

const CHINESE = String.raw`/[\u3001\u3002\u4e00-\u9fff\uff08-\uff1f]/`;
const WORDS = `:matches(Literal[value=${CHINESE}], TemplateElement[value.raw=${CHINESE}])`;
const INLINE_PAIRS = [
  "Property[key.name='zh']",
  "CallExpression[callee.name='both']",
  'ConditionalExpression[test.right.value=/^(en|zh)$/]',
].map((place) => ({
  selector: `${place} ${WORDS}`,
  message: 'Write the text in contract/texts/en and zh, and name it with t(key) or TEXTS.',
}));

const IMPATIENT = {
  name: 'node:fs/promises',
  importNames: ['rename', 'rm', 'unlink'],
  message: 'Take it from contract/platform/system/files.ts, which waits for a file that Windows holds.',
};

export default defineConfig(
  { ignores: ['out', 'dist', '.cache', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { globals: globals.node, parserOptions: { projectService: true, tsconfigRootDir: root } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: [SOURCES],
    ignores: TESTS,
    plugins: { portolan: { rules: { imports: importRule } } },
    rules: { 'portolan/imports': 'error', 'no-restricted-imports': ['error', IMPATIENT] },
  },
  {
    files: [SOURCES],
    // Fictional content and released migrations are data.
    ignores: [...TESTS, '{engine,server}/sample/**', 'server/db/migrations/**'],
    rules: { 'no-restricted-syntax': ['error', ...INLINE_PAIRS] },
  },
  {
    files: ['renderer/**'],
    plugins: { i18next },
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { globals: globals.browser },
    rules: {
      'i18next/no-literal-string': [
        'error',
        {
          mode: 'jsx-only',
          callees: {
            exclude: ['t', 'tabPanel', 'dispatch', 'getElementById', 'includes', 'indexOf', 'startsWith', 'endsWith'],
          },
          'jsx-attributes': {
            include: ['title', 'text', 'label', 'placeholder', 'alt', 'aria-label', 'description', 'helperText'],
          },
        },
      ],
    },
  },
  { files: ['**/*.{js,mjs}', '*.config.ts', 'bench/**', ...TESTS], extends: [typescript.configs.disableTypeChecked] },
  {
    files: TESTS,
    languageOptions: { globals: globals.browser },
    rules: {
      'i18next/no-literal-string': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'Await it, or the test ends before its cases have run.',
        },
      ],
    },
  },
);
