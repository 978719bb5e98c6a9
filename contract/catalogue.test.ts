import { expect, it } from 'vitest';
import { MESSAGES } from './catalogue.ts';
import { TEXTS } from './texts/index.ts';

it('gives no code to two messages, since the later one would replace the earlier', () => {
  const tables = Object.values(TEXTS).map((file) => file.apiMsg ?? {});
  expect(tables.flatMap(Object.keys).sort()).toEqual(Object.keys(MESSAGES).sort());
});
