import { globSync, readFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import ts from 'typescript';
import { root } from '../launcher/environment.js';
import { faultOfArrow, LAYERS } from './arrows.js';
import { cycleFinder } from './cycles.js';

export const SOURCES = `{${Object.keys(LAYERS).join()}}/**/*.{ts,tsx}`;
export const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'e2e/**'];

const withSlashes = (path) => path.replaceAll(sep, '/');

function importsIn(file, text = readFileSync(join(root, file), 'utf8')) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({ to: posix.join(posix.dirname(file), fileName), pos }));
}

export function everyImport() {
  const files = globSync(SOURCES, { cwd: root, exclude: TESTS }).map(withSlashes);
  return files.flatMap((from) => importsIn(from).map(({ to }) => [from, to]));
}

let cycleOf;

/** eslint-plugin-import-x finds circles of files, but not of folders. */
export const importRule = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    Program() {
      cycleOf ??= cycleFinder(everyImport());
      const from = withSlashes(relative(root, context.filename));
      for (const { to, pos } of importsIn(from, context.sourceCode.text)) {
        const cycle = cycleOf(from, to);
        const message = faultOfArrow(from, to) ?? (cycle && `This closes a circle: ${cycle.join(' → ')}`);
        if (message) context.report({ loc: context.sourceCode.getLocFromIndex(pos), message });
      }
    },
  }),
};
