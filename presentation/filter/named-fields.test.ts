import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { refTo } from '../../contract/trade/field-refs.ts';
import { filterSchema } from '../../contract/trade/query.ts';
import { joinList, splitList } from './address-lists.ts';
import { FieldList } from '../words/field-list.ts';
import { fieldsNamedIn, withoutFaulty, withPresentNames } from './named-fields.ts';
import { parseFilter, withFilter, withParams } from './url.ts';

const ref = fc
  .oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.string({ unit: fc.constantFrom(...'[],.-&=~ \n', 'null', 'not.', '.coverage'), minLength: 1 }),
  )
  .map(refTo);
const readable = (search: string) => decodeURIComponent(search.replaceAll('+', ' '));

const fields = new FieldList([
  { name: 'duty', kind: 'builtIn', type: 'number', unit: 'USD', absent: false },
  { name: 'freight', kind: 'builtIn', type: 'number', unit: 'USD', absent: true },
  { name: 'partner', kind: 'builtIn', type: 'text', unit: '' },
  { name: 'ORIGIN', kind: 'column', type: 'text', unit: '', sameAs: 'partner' },
  { name: 'Vessel', kind: 'column', type: 'text', unit: '' },
  { name: 'Kind, main', kind: 'rules', type: 'text', unit: '', formerNames: ['kind'] },
  { name: 'Pieces', kind: 'formula', type: 'number', unit: '', formerNames: ['pcs'] },
  { name: 'Each', kind: 'formula', type: 'measure', unit: 'USD' },
  { name: 'Broken', kind: 'formula', type: 'text', unit: '', fault: { code: 'fieldTooLarge', params: {} } },
]);

describe('a field in the address', () => {
  it('survives in a filter, whatever its name', async () => {
    await fc.assert(
      fc.property(ref, ref, (one, other) => {
        const filter = filterSchema.parse({
          include: { [one]: ['a,b', null] },
          exclude: { [other]: ['~'] },
          ranges: { [one]: { min: -1.5, max: 2 } },
          outliers: { keep: 'only', priceBasis: other },
        });
        const search = withFilter('', filter);
        expect(parseFilter(search)).toEqual({ filter, ignored: [] });
        expect(new Set(fieldsNamedIn(search).map(([named]) => named))).toEqual(new Set([one, other]));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('survives in a list, whatever its name', async () => {
    await fc.assert(
      fc.property(ref, ref, ref, (first, second, third) => {
        const items = [first, 'valueUsd.change', `-${second}`, `-${third}.coverage`];
        expect(splitList(joinList(items))).toEqual(items);
        const named = fieldsNamedIn(withParams('', { sort: joinList(items) }));
        expect(named.map(([one]) => one)).toEqual([first, second, third]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('has one address for equal filters', () => {
    expect(withFilter('', parseFilter('?[b]=1&[a]=2').filter)).toBe(withFilter('', parseFilter('?[a]=2&[b]=1').filter));
  });

  it.each([
    ['?[kind]=Cups&min.[pcs]=5&per=[PCS]', '?[Kind, main]=Cups&min.[Pieces]=5&per=[Pieces]'],
    ['?down=year,[kind]&sort=-[pcs].coverage', '?down=year,[Kind, main]&sort=-[Pieces].coverage'],
    ['?name=[kind]&importer=[pcs]&by=[gone]', '?name=[kind]&importer=[pcs]&by=[gone]'],
    // As alternatives, these two would select more.
    ['?[kind]=Cups&[Kind, main]=Bowls', '?[kind]=Cups&[Kind, main]=Bowls'],
  ])('is given its present name in %s', (search, expected) => {
    expect(readable(withPresentNames(search, fields))).toBe(expected);
  });

  it.each([
    ['?hs=09&not.[gone]=a&down=[gone],year&per=[gone]', 'fieldGone', '?hs=09&down=year'],
    ['?[Broken]=a', 'fieldTooLarge', ''],
    ['?by=[Each]&measures=[Each]', 'fieldIsMeasure', '?measures=[Each]'],
    ['?min.[Vessel]=1&[Vessel]=Ada', 'fieldIsNoNumber', '?[Vessel]=Ada'],
  ])('is found at fault in %s, and taken out only there', (search, code, expected) => {
    const [faulty, use] = fieldsNamedIn(search)[0]!;
    expect(fields.faultOf(faulty, use)?.code).toBe(code);
    expect(readable(withoutFaulty(search, faulty, fields))).toBe(expected);
  });
});

it('offers each field once, and only for what it can do', () => {
  const offered = (use: 'value' | 'figure') => fields.offered(use).map(({ name }) => name);
  expect(offered('value')).toEqual(['Kind, main', 'Pieces', 'duty', 'Vessel']);
  expect(offered('figure')).toEqual(['Pieces', 'Each', 'duty']);
  expect(fields.counts()).toEqual(['[Pieces]']);
});
