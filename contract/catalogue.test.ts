import { expect, it } from 'vitest';
import { MESSAGES } from './catalogue.ts';

it('gives no code to two messages, since the later one would replace the earlier', () => {
  const tables = Object.values(import.meta.glob('./**/*messages.ts', { eager: true })).flatMap((module) =>
    Object.entries(module).flatMap(([name, table]) => (name.endsWith('Messages') ? [table] : [])),
  );
  expect(tables.flatMap(Object.keys).sort()).toEqual(Object.keys(MESSAGES).sort());
});
