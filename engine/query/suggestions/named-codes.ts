import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import type { FilterSubject } from '../../../contract/trade/field-refs.ts';
import { FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { codeName } from '../../../contract/trade/code-names.ts';
import { findCodes, officialName } from '../../codes/index.ts';
import { countEach } from '../coverage/touched.ts';
import type { Reader } from '../gate/reader.ts';

const CODES_COUNTED = 24;

interface Search {
  field: FilterSubject;
  filter: Filter;
  text: string;
  limitPerField: number;
  byName?: 'held' | 'all';
}

/** The codes that are named like the text, whatever the records call their goods. The selection may have none of one. */
async function namedCodes(reader: Reader, { field, filter, text }: Search): Promise<Suggestion[]> {
  if (!isOneOf(['hs', 'hs2', 'hs4', 'hs6'], field)) return [];
  const { codeNames } = reader.snapshot;
  const { digits } = FIELDS[field];
  const found = findCodes(text, codeNames)
    .filter(({ code }) => !digits || code.length === digits)
    .slice(0, CODES_COUNTED);
  if (found.length === 0) return [];
  const codes = found.map(({ code }) => code);
  const counts = await countEach(
    reader,
    { ...filter, include: { ...filter.include, [field]: codes } },
    codes.map((code) => ({ include: { hs: [code] } })),
  );
  return found.map(({ code, isWhole }, place) => ({
    field,
    key: code,
    label: officialName(codeNames, code) ?? null,
    records: counts[place] ?? 0,
    named: isWhole ? 'whole' : 'part',
  }));
}

/** Adds the codes that have such a name to those that were `found` in the records, and names them all. */
export async function withNamedCodes(reader: Reader, search: Search, found: Suggestion[]): Promise<Suggestion[]> {
  const named = await namedCodes(reader, search);
  const further = named.filter(({ key }) => !found.some((one) => one.key === key));
  // Digits have found every code that has records. Codes with none are offered only for want of the goods themselves.
  const held = /^[\d.\s]*$/.test(search.text) ? [] : further.filter(({ records }) => records > 0);
  const isLacking = search.byName === 'all' && !named.some((one) => one.named === 'whole' && one.records > 0);
  const absent = isLacking ? further.filter(({ records }) => records === 0) : [];
  return [
    ...found.map((one) => ({ ...one, named: named.find(({ key }) => key === one.key)?.named })),
    ...[...held, ...absent].slice(0, search.limitPerField),
  ].map(({ key, label, ...one }) => {
    const name = { en: codeName(key, label, 'en') ?? '', zh: codeName(key, label, 'zh') ?? '' };
    return { ...one, key, label, name };
  });
}
