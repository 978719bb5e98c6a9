import { expect, it } from 'vitest';
import { runFaults } from '../../../bench/cluster/faults.ts';

it('loses nothing that it acknowledged while nodes are killed and PostgreSQL restarts, nor does a backup taken meanwhile', async () => {
  const { faults, restarts, acknowledged } = await runFaults(3, 1);
  expect(faults).toEqual([]);
  expect(restarts).toBe(1);
  for (const [what, count] of Object.entries(acknowledged)) expect(count, what).toBeGreaterThan(0);
}, 600_000);
