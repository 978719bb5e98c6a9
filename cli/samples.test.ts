import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { readerOf } from '../server/testing/records.ts';
import { temporaryDir } from '../server/testing/workspace.ts';
import { hasSamples, SAMPLES } from '../engine/import/testing/importing.ts';
import { runQuery } from '../engine/query/index.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';

const cases = hasSamples ? JSON.parse(readFileSync(join(SAMPLES, 'expected.json'), 'utf8')) : [];

/** Counts are exact, and other numbers agree to one part in a million. */
function figuresLike(expected) {
  const like = ([name, value]) => {
    if (typeof value !== 'number' || name === 'records') return [name, value];
    return [
      name === 'priceUsdPerKg' ? 'price' : name,
      expect.closeTo(value, -Math.log10(2e-6 * Math.max(1, Math.abs(value)))),
    ];
  };
  return Object.fromEntries(Object.entries(expected).map(like));
}

describe.skipIf(!hasSamples)('real files', () => {
  it('are there to be tested', () => expect(cases.length).toBeGreaterThan(0));

  it.each(cases)('$file with $options.length option words', async ({ file, options, report, total, groups }) => {
    const dataDir = temporaryDir();
    const inPlace = (word) => (existsSync(join(SAMPLES, word)) ? join(SAMPLES, word) : word);
    const command = [CLI, 'import', ...[file, ...options].map(inPlace)];
    const { stdout } = await promisify(execFile)(process.execPath, [...command, '--data', dataDir, '--json']).catch(
      (failure) => failure,
    );
    expect(JSON.parse(stdout)).toMatchObject({ importId: 1, files: [report] });

    const workspace = await openWorkspace({ dataDir });
    onTestFinished(() => workspace.close());
    const reader = await readerOf(workspace);
    expect((await runQuery(reader, {})).total).toMatchObject(figuresLike(total));
    for (const [field, expected] of Object.entries(groups)) {
      const { rows } = await runQuery(reader, { by: [field] });
      for (const [key, figures] of Object.entries(expected)) {
        expect(rows.find(({ keys }) => keys[0] === key)?.figures, `${field} ${key}`).toMatchObject(
          figuresLike(figures),
        );
      }
    }
  });
});
