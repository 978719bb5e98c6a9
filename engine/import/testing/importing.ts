import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { importFiles } from '../../../server/data/imports/index.ts';
import { readerOf, totalOf } from '../../../server/testing/records.ts';
import { temporaryDir, testWorkspace } from '../../../server/testing/workspace.ts';
import { readRecords, runQuery } from '../../query/index.ts';

export const SAMPLES = join(import.meta.dirname, '../../../../shared/samples');
export const hasSamples = existsSync(join(SAMPLES, 'expected.json'));

export const lines = (...rows) => `${rows.join('\n')}\n`;

/** Writes files, given as `{name: content}` or as the content of one, and gives their paths. */
export function writeFiles(files) {
  const dir = temporaryDir();
  const named = typeof files === 'string' || Buffer.isBuffer(files) ? { 'trade.csv': files } : files;
  return Object.entries(named).map(([name, content]) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
    return join(dir, name);
  });
}

/** An empty workspace, with short ways to import into it and to look at what it holds. */
export async function importer(config) {
  const workspace = await testWorkspace(config);
  const run = async (files, { overlap, overrides, dryRun = false, signal, onProgress, ...options } = {}) => {
    const paths = Array.isArray(files) ? files : writeFiles(files);
    const report = await importFiles(workspace, {
      files: paths.map((path) => ({ key: basename(path), name: basename(path), path })),
      settings: importSettingsSchema.parse({ options, overrides, overlap }),
      userId: null,
      ...{ dryRun, signal, onProgress },
    });
    for (const { read, imported, totalsRows, duplicates, rejected } of report.files.flatMap(
      ({ counts }) => counts ?? [],
    )) {
      expect(imported + totalsRows + duplicates + rejected).toBe(read);
    }
    return report;
  };
  return {
    workspace,
    run,
    total: () => totalOf(workspace),
    groups: async (field) => (await runQuery(await readerOf(workspace), { by: [field] })).rows,
    /** In the order of their files' lines. */
    records: async () => {
      const page = { filter: {}, sort: [], offset: 0, limit: 5000, locale: 'en' };
      return (await readRecords(await readerOf(workspace), page)).rows.sort((a, b) => a.id - b.id);
    },
  };
}

/** A workspace that already holds these files. */
export async function holding(files, options) {
  const into = await importer();
  expect((await into.run(files, options)).importId).toBe(1);
  return into;
}

/** Imports into an empty workspace. The report of the first file is spread into the result. */
export async function imported(files, options) {
  const into = await importer();
  const report = await into.run(files, options);
  const [file] = report.files;
  return {
    ...file,
    report,
    mapping: Object.fromEntries(file.fields.map(({ field, column, constant }) => [field, column ?? `=${constant}`])),
    codes: file.warnings.map(({ code }) => code),
    records: await into.records(),
    total: await into.total(),
  };
}
