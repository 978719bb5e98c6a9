import { defineConfig } from 'vitest/config';

// Each test makes its own workspace, so files can share a process and load the server's modules once.
const shared = { testTimeout: 120_000, hookTimeout: 120_000, isolate: false };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: 'sqlite',
          include: ['{cli,contract,electron,preload,renderer,scripts,server}/**/*.test.{ts,tsx,js}'],
        },
      },
      {
        // Tests named *.db.test.ts run a second time, on a real PostgreSQL.
        test: {
          ...shared,
          name: 'postgresql',
          include: ['server/**/*.db.test.ts'],
          globalSetup: 'server/testing/postgres-setup.js',
        },
      },
    ],
  },
});
