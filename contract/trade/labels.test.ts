import { expect, test } from 'vitest';
import { countryName } from './labels.ts';

test('a country has its own name in each language, also when it is asked for again', () => {
  for (let asked = 0; asked < 2; asked++) {
    expect(['PE', 'HK', 'SU', 'Peru?'].map((key) => countryName(key, 'en'))).toEqual([
      'Peru',
      'Hong Kong',
      'SU',
      'Peru?',
    ]);
    expect(['PE', 'HK', 'SU'].map((key) => countryName(key, 'zh'))).toEqual(['秘鲁', '香港', 'SU']);
  }
});
