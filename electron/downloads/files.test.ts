import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { safeStem } from '../../contract/core/file-names.ts';
import { claimPath } from './files.ts';
import { Meter } from './meter.ts';

it.each([
  ['../../etc/passwd', 'etc passwd'],
  ['C:\\Windows\\x', 'C Windows x'],
  ['NUL', '_NUL'],
  ['con .2025', '_con .2025'],
  ['COM¹', '_COM¹'],
  ['咖啡 - Côte d’Ivoire.', '咖啡 - Côte d’Ivoire'],
  ['...', 'Portolan'],
])('names a file for %s', (name, stem) => expect(safeStem(name)).toBe(stem));

it('makes a short name without separators of any text', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (name) => {
      expect(safeStem(name)).toMatch(/^[^./\\\0][^/\\\0]*$/);
      expect(Buffer.byteLength(safeStem(name))).toBeLessThan(210);
    }),
    { seed: 1 },
  );
});

it('never gives a path twice, nor one that a file has', () => {
  const folder = temporaryDir();
  writeFileSync(join(folder, 'tea.csv'), '');
  const claimed = new Set<string>();
  const names = ['tea', 'tea', 'Rice', 'rice'].map((stem) => basename(claimPath(folder, stem, 'csv', claimed)));
  expect(names).toEqual(['tea (2).csv', 'tea (3).csv', 'Rice.csv', 'rice (2).csv']);
});

it('measures the recent pace, not the average since the start', () => {
  const meter = new Meter();
  expect(meter.pace(0, 0)).toBeNull();
  for (let second = 1; second <= 10; second += 1) expect(meter.pace(second * 1000, second * 1000)).toBe(1000);
  const paces = Array.from({ length: 10 }, (_, step) => meter.pace(10_000 + (step + 1) * 50, 11_000 + step * 1000));
  expect(paces.at(-1)).toBe(50);
});
