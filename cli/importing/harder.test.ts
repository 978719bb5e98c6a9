import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI } from '../../server/testing/built-cli.ts';
import { readerOf } from '../../server/testing/records.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { hasSamples, SAMPLES } from '../../engine/import/testing/importing.ts';
import { runQuery } from '../../engine/query/index.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';

const cases = hasSamples ? JSON.parse(readFileSync(join(SAMPLES, 'harder/expected.json'), 'utf8')) : [];

function filterOf(words) {
  const after = (option) => (words.includes(option) ? words[words.indexOf(option) + 1] : undefined);
  const [field, value] = after('--where')?.split('=') ?? [];
  return { from: after('--from'), to: after('--to'), include: field ? { [field]: [value] } : {} };
}

/** Whether the file was stored, in which case its figures are checked to 0.5%. Otherwise it must have asked. */
async function storesRightly({ file, where, total, groups }, options) {
  const dataDir = temporaryDir();
  const command = [CLI, 'import', join(SAMPLES, 'harder', file), ...options];
  const { code, stdout } = await promisify(execFile)(process.execPath, [...command, '--data', dataDir, '--json']).catch(
    (failure) => failure,
  );
  if (code) {
    expect([code, JSON.parse(stdout).error.questions.length > 0]).toEqual([2, true]);
    return false;
  }
  const workspace = await openWorkspace({ dataDir });
  onTestFinished(() => workspace.close());
  const [reader, filter] = [await readerOf(workspace), filterOf(where)];
  const agrees = (figures, expected) => {
    for (const [name, figure] of Object.entries(expected)) expect(figures?.[name] / figure, name).toBeCloseTo(1, 2);
  };
  agrees((await runQuery(reader, { filter })).total, total);
  for (const [field, expected] of Object.entries(groups)) {
    const { rows } = await runQuery(reader, { filter, by: [field] });
    for (const [key, figures] of Object.entries(expected))
      agrees(rows.find(({ keys }) => keys[0] === key)?.figures, figures);
  }
  return true;
}

describe.skipIf(!hasSamples)("other publishers' files", () => {
  it('are there to be tested', () => expect(cases.length).toBeGreaterThan(0));

  it.each(cases)('$file is right with its answers', async (own) =>
    expect(await storesRightly(own, own.answers)).toBe(true),
  );

  it.each(cases)('$file is right or asks without its layout', async (own) => {
    const isStored = await storesRightly(own, [...own.answers, '--layout', 'none']);
    // These three hold what only their layouts know: a scale, repeats under groups, and headers such as IJAN.
    expect(isStored).toBe(!/trademap|usatrade|census/.test(own.file));
  });

  it.runIf(process.env.PORTOLAN_TEST_ALL === '1').each(cases)('$file is right or asks with no options', async (own) => {
    await storesRightly(own, []);
  });
});
