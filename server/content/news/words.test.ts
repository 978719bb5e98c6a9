import { expect, it } from 'vitest';
import { excerpt, highlight, searchable, termsOf } from './words.ts';

const shown = (pieces) => pieces.map(({ text, hit }) => (hit ? `[${text}]` : text)).join('');

it.each([
  ['咖啡', '巴西咖啡出口增长', '巴西[咖啡]出口增长'],
  ['巴西的出口', '巴西咖啡出口增长', '[巴西]咖啡[出口]增长'],
  ['lfp电池', '🔋ＬＦＰ电池降价', '🔋[ＬＦＰ电池]降价'],
  ['rice', 'The price of rice', 'The price of [rice]'],
  ['batteries', 'Battery, batteries', '[Battery], [batteries]'],
  ['sao paulo', 'In São Paulo.', 'In [São] [Paulo].'],
  ['100%', 'Up 100% (<b>)', 'Up [100]% (<b>)'],
])('finds %s in %s', (query, text, expected) => {
  expect(termsOf(query).every((term) => searchable(text).includes(term))).toBe(true);
  expect(shown(highlight(text, termsOf(query)))).toBe(expected);
});

it('cuts a passage around the first match, from the start of a word', () => {
  const text = `${'before '.repeat(40)}coffee${' after'.repeat(60)}`;
  expect(shown(excerpt(text, termsOf('coffee')))).toMatch(/^…(before ){4}\[coffee\] after.*…$/);
  expect(excerpt(text, termsOf('tea'))).toBeUndefined();
});
