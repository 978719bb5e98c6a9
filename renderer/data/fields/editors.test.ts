import { describe, expect, it } from 'vitest';
import { completionsAt, spotAt } from './formula/completion.ts';
import { moved, ruleFor, withIdsOf } from './rules/rule-list.ts';

const named = (...names: string[]) => names.map((name) => ({ name, label: name, detail: '' }));
/** The caret stands at the bar. */
const spot = (typed: string) => spotAt(typed.replace('|', ''), typed.indexOf('|'));

describe('the formula editor', () => {
  it.each([
    ['su|', 'SUM('],
    ['1 + ro|UND([a])', '1 + ROUND([a])'],
    ['SUM([val|', 'SUM([valueUsd]'],
    ['SUM([val|xx]) / 2', 'SUM([valueUsd]) / 2'],
    ['[val| + [b]', '[valueUsd] + [b]'],
    ['[paid (|', '[DUTY PAID (INR)]'],
    ['件|', '[件数]'],
    ['[x|', '[x]]y]'],
    ['"su|', undefined],
  ])('completes %s', (typed, expected) => {
    const [at, formula] = [spot(typed), typed.replace('|', '')];
    const fields = named('TOTAL VALUE', 'valueUsd', 'DUTY PAID (INR)', '件数', 'x]y');
    const [first] = completionsAt(at, fields, named('ROUND', 'SUM'));
    expect(first && formula.slice(0, at.from) + first.text + formula.slice(at.to)).toBe(expected);
  });

  it.each([
    ['if([a, (b] > 1, "x, (", |', { name: 'IF', argument: 2 }],
    ['ROUND(SUM([a]) * (1 + |', { name: 'ROUND', argument: 0 }],
    ['ROUND(1, LEN (|', { name: 'LEN', argument: 0 }],
    ['ROUND(1) |', undefined],
  ])('knows the argument at %s', (typed, call) => expect(spot(typed).call).toEqual(call));
});

describe('the rules editor', () => {
  it.each([
    ['TH5170 OAK CUTLERY HOLDER BIG (QTY:600 PCS)', 'oak cutlery holder'],
    ['AM-967 BASKET (QTY 4)', 'basket'],
    ['不锈钢碗600个，无牌', '不锈钢碗'],
    ['8001-2', '8001-2'],
  ])('starts a rule that catches %s', (description, words) => expect(ruleFor(description).words).toBe(words));

  it('moves a rule either way', () => {
    expect([moved([1, 2, 3], 0, 2), moved([1, 2, 3], 2, 1)]).toEqual([
      [2, 3, 1],
      [1, 3, 2],
    ]);
  });

  it("keeps an own product's id through a table, once", () => {
    const rule = { words: '', label: 'Coffee', filter: { include: { hs: ['0901'] } } };
    expect(withIdsOf([{ ...rule, id: 7 }], [rule, rule]).map(({ id }) => id)).toEqual([7, undefined]);
  });
});
