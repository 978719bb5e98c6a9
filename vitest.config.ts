import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Each test makes its own workspace, so files can share a process and load the server's modules once.
const shared = { testTimeout: 300_000, hookTimeout: 300_000, isolate: false };
const everything = process.env.PORTOLAN_TEST_ALL === '1';
const CLUSTER = 'server/testing/cluster/**';

export default defineConfig({
  test: {
    // The default on two cores is one worker, which spends much of its time waiting.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        test: {
          ...shared,
          name: 'sqlite',
          include: [
            '{cli,contract,electron,engine,preload,presentation,renderer,scripts,server}/**/*.test.{ts,tsx,js}',
          ],
          exclude: [CLUSTER],
        },
      },
      {
        // Tests named *.db.test.ts run a second time, on a real PostgreSQL.
        test: {
          ...shared,
          name: 'postgresql',
          include: [everything ? '{engine,server}/**/*.test.ts' : '{engine,server}/**/*.db.test.ts'],
          exclude: [CLUSTER],
          globalSetup: 'server/testing/postgres-setup.js',
        },
      },
      {
        test: {
          ...shared,
          name: 'cluster',
          include: [`${CLUSTER}/*.test.ts`],
          testTimeout: 600_000,
          globalSetup: 'server/testing/trino-setup.js',
        },
      },
    ],
  },
});
