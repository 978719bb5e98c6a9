import { existsSync, readdirSync } from 'node:fs';
import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import i18next from 'eslint-plugin-i18next';
import { importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const root = import.meta.dirname;
const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'e2e/**'];
const LAYERS = ['contract', 'renderer', 'preload', 'electron', 'cli', 'server', 'simulators'];
const SERVER_ENTRY = 'electron/server-process.ts';

/** A layer imports itself, the contract and nothing else, but for the ones named here. */
function layerZones(alsoAllowed) {
  return LAYERS.map((layer) => ({
    target: `./${layer}`,
    from: LAYERS.filter((other) => ![layer, 'contract', ...(alsoAllowed[layer] ?? [])].includes(other)).map(
      (other) => `./${other}`,
    ),
    message: 'Imports point one way: see docs/architecture.md.',
  }));
}

/** Outside a feature's folder, only its index.ts is seen. */
function featureZones(parent) {
  if (!existsSync(`${root}/${parent}`)) return [];
  const folders = readdirSync(`${root}/${parent}`, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => ({
      target: folders.filter((other) => other.name !== name).map((other) => `./${parent}/${other.name}`),
      from: `./${parent}/${name}`,
      except: ['./index.ts'],
      message: 'A feature reaches another through its index.ts.',
    }))
    .filter((zone) => zone.target.length > 0);
}

function importRules(alsoAllowed) {
  const zones = [
    ...layerZones({ server: ['simulators'], simulators: ['server'], ...alsoAllowed }),
    ...['server/features', 'server/trade', 'renderer/features'].flatMap(featureZones),
    {
      target: './engine',
      from: ['./server/features', './server/http'],
      message: 'server/trade knows nothing of the shop or of HTTP.',
    },
  ];
  return { 'import-x/no-restricted-paths': ['error', { basePath: root, zones }] };
}

export default defineConfig(
  { ignores: ['out', 'dist', '.cache', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    plugins: { 'import-x': importX },
    languageOptions: { globals: globals.node, parserOptions: { projectService: true, tsconfigRootDir: root } },
    settings: {
      'import-x/resolver-next': [createTypeScriptImportResolver()],
      'import-x/extensions': ['.ts', '.tsx', '.js'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
    },
    rules: {
      ...importRules({ cli: ['server'] }),
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      eqeqeq: 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: [SERVER_ENTRY], rules: importRules({ electron: ['server'] }) },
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
      'import-x/no-restricted-paths': 'off',
      'i18next/no-literal-string': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
