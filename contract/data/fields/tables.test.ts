import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readPlainTable } from '../../../engine/import/index.ts';
import { csvOfRules, rulesOfTable } from './tables.ts';

async function readBack(csv: string) {
  const tempDir = await mkdtemp(join(tmpdir(), 'portolan-rules-'));
  onTestFinished(() => rm(tempDir, { recursive: true }));
  const path = join(tempDir, 'rules.csv');
  await writeFile(path, csv);
  return rulesOfTable(await readPlainTable({ tempDir }, { key: 'rules.csv', name: 'rules.csv', path }));
}

it('saves rules so that a spreadsheet neither runs nor converts them, and reads them back unchanged', async () => {
  const atRisk = ['=1+1', '@SUM(A1)', '-18', "'=x", '0012', '1-2', '1E5', 'MAR-10', 'true', '1.50'];
  const rules = [
    ...[...atRisk, "'til", 'a, "b"; c', '不锈钢 碗'].map((text) => ({ words: text, label: text })),
    { words: '', label: 'From China', filter: { include: { partner: ['CN'] } } },
  ];
  const csv = csvOfRules(rules);
  expect(csv.startsWith('\uFEFF"words","label","filter"\r\n')).toBe(true);
  for (const text of atRisk) expect(csv).toContain(`"'${text}","'${text}"`);
  expect(await readBack(csv)).toEqual(rules);

  const allFigures = [{ words: 'a', label: '1.50' }];
  expect(await readBack(csvOfRules(allFigures))).toEqual(allFigures);
});
