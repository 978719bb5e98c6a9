import { expect, it } from 'vitest';
import { offerAt } from './completion.ts';

const COLUMNS = ['value', 'valueUsd', 'DUTY PAID (INR)', '件数', 'Group', '3" size'].map((name) => ({
  name,
  label: name,
  detail: '',
}));

// The caret stands at the bar.
it.each([
  ['sel|', 'SELECT'],
  ['SELECT regexp_e|', 'SELECT regexp_extract('],
  ['sum(valueu|xx)', 'sum(valueUsd)'],
  ['paid|', '"DUTY PAID (INR)"'],
  ['"duty p|AID" + 1', '"DUTY PAID (INR)" + 1'],
  ['"duty p| + "Group"', '"DUTY PAID (INR)" + "Group"'],
  ['件|', '"件数"'],
  ['grou|', '"Group"'],
  ['siz|', '"3"" size"'],
  ["/* it's */ 'a''b' || val|", "/* it's */ 'a''b' || value"],
  ['FROM records|', undefined],
  ['1 AS va|', undefined],
  ["'val|", undefined],
  ['-- val|', undefined],
  ['/* val|', undefined],
])('completes %s', (typed, expected) => {
  const caret = typed.lastIndexOf('|');
  const text = typed.slice(0, caret) + typed.slice(caret + 1);
  const { completions, from, to, isBegun } = offerAt(text, caret, COLUMNS, { view: '', keyword: '', function: '' });
  expect(isBegun ? text.slice(0, from) + completions[0].text + text.slice(to) : undefined).toBe(expected);
});
