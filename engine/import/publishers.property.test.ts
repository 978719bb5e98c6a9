import { expect, it } from 'vitest';
import { temporaryDir, testWorkspace } from '../../server/testing/workspace.ts';
import { judge } from './testing/publishers/judge.ts';
import { publish } from './testing/publishers/publish.ts';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 25);
const LEAST_RIGHT_UNASKED = 0.4;

it(
  'reads trade in any publisher’s manner rightly or asks, and does not ask of most clear files',
  async () => {
    const [workspace, dir] = [await testWorkspace(), temporaryDir()];
    const results = [];
    for (let seed = 1; seed <= RUNS; seed++) {
      const publication = publish(seed);
      results.push({ seed, text: publication.text, ...(await judge(workspace, dir, publication)) });
    }
    expect(results.filter(({ verdict }) => verdict === 'wrong')).toEqual([]);
    expect(results.filter(({ verdict }) => verdict === 'right').length / RUNS).toBeGreaterThanOrEqual(
      LEAST_RIGHT_UNASKED,
    );
  },
  RUNS * 12_000,
);
