import { expect, it } from 'vitest';
import { codeSchema } from './fields.ts';

it.each([' 012345 ', '012 345', '０１２３４５'])('reads "%s" as a code', (typed) => {
  expect(codeSchema.parse(typed)).toBe('012345');
});
