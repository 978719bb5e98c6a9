import { expect, it } from 'vitest';
import { pivotLayoutSchema } from '../../contract/trade/pivot.ts';
import { withParams } from '../filter/url.ts';
import { layoutParams, readLayout } from './layout-url.ts';

it('keeps fields whose names have commas, dots and brackets', () => {
  const layout = pivotLayoutSchema.parse({
    down: ['[Kind, main]', 'partner'],
    across: ['[Size [cm],[in]]'],
    values: [
      { measure: '[No. of pieces]', as: 'amount' },
      { measure: 'valueUsd', as: 'change' },
    ],
  });
  expect(readLayout(withParams('', layoutParams(layout)), pivotLayoutSchema.parse({}))).toEqual(layout);
});
