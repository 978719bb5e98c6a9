import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { filterSchema, type Filter } from '../../contract/trade/query.ts';
import { narrowToGroup, withValue } from './edit.ts';
import { parseFilter, withFilter, withParams } from './url.ts';
import { viewAddress } from './views.ts';

describe('the filter in the address', () => {
  it.each<[string, Filter, string[]]>([
    ['?partner=US&partner=BR&partner=US', { include: { partner: ['US', 'BR'] } }, []],
    ['?not.port=~&importer=~~', { exclude: { port: [null] }, include: { importer: ['~'] } }, []],
    ['?from=2024-13&to=2024-06&hs=0901', { to: '2024-06', include: { hs: ['0901'] } }, ['from=2024-13']],
    ['?from=2024-06&to=2023-01', { from: '2024-06' }, ['to=2023-01']],
    ['?flow=sideways&year=24&partner=', {}, ['flow=sideways', 'year=24', 'partner=']],
    [
      '?year=2024-04%2F2025-03&month=2024-Q1&year=2024-Q1',
      { include: { year: ['2024-04/2025-03'], month: ['2024-Q1'] } },
      ['year=2024-Q1'],
    ],
    ['?min.valueUsd=1e3&max.valueUsd=lots', { ranges: { valueUsd: { min: 1000 } } }, ['max.valueUsd=lots']],
    ['?not.__proto__=x&min.partner=1&words.most=a', {}, ['not.__proto__=x', 'min.partner=1', 'words.most=a']],
    [
      '?outliers.like=hs4&outliers=only&outliers.per=box',
      { outliers: { keep: 'only', like: 'hs4' } },
      ['outliers.per=box'],
    ],
    ['?outliers=some&outliers.like=hs4&subsidiaries=no', {}, ['outliers=some', 'subsidiaries=no', 'outliers.like=hs4']],
    [
      '?keyword=41%25&keyword=+&keyword=SL&subsidiaries=apart',
      { keywords: ['41%', 'SL'], subsidiaries: 'apart' },
      ['keyword= '],
    ],
    ['?words.all=%E5%92%96%E5%95%A1&grain=year', { words: { all: '咖啡' } }, []],
  ])('reads %s', (search, filter, ignored) => {
    expect(parseFilter(search)).toEqual({ filter, ignored });
  });

  it('gives back any names, and never holds the text "null"', async () => {
    const name = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.constantFrom(null, 'null', '~', '~a', 'a&b=c'),
    );
    const names = fc.uniqueArray(name, { minLength: 1 });
    await fc.assert(
      fc.property(names, names, (importer, port) => {
        const filter = { include: { importer }, exclude: { port } };
        const search = withParams(withFilter('', filter), { name: 'Annulled Ltd' });
        expect(search).not.toContain('null');
        expect(parseFilter(search)).toEqual({ filter, ignored: [] });
      }),
      { seed: 1 },
    );
  });

  it('reads any link as a filter that the server takes', async () => {
    const name = fc.constantFrom(
      'from',
      'to',
      'hs',
      'not.month',
      'min.weightKg',
      'words.any',
      'to.x',
      'not.',
      'keyword',
      'outliers.per',
    );
    await fc.assert(
      fc.property(fc.array(fc.tuple(name, fc.string())), (params) => {
        filterSchema.parse(parseFilter(new URLSearchParams(params).toString()).filter);
      }),
      { seed: 1 },
    );
  });

  it("follows the user to another view, and leaves the last view's own options behind", () => {
    expect(viewAddress('country', '?grain=year&per=t&hs=09&from=bad')).toBe('/my-database/country?hs=09&per=t');
  });

  it('narrows to whole HS codes, and stops excluding what is chosen', () => {
    expect(narrowToGroup({ include: { hs: ['09'] } }, ['hs', 'partner'], ['0901', null])).toEqual({
      include: { hs: ['09'], hsExact: ['0901'], partner: [null] },
    });
    expect(withFilter('', withValue({ exclude: { partner: ['US', 'BR'] } }, 'partner', 'US'))).toBe(
      '?partner=US&not.partner=BR',
    );
  });
});
