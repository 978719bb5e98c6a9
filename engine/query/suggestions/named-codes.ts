import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import type { FilterSubject } from '../../../contract/trade/field-refs.ts';
import { FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { findCodes, officialName } from '../../codes/index.ts';
import { countEach } from '../coverage/touched.ts';
import type { Reader } from '../gate/reader.ts';

const CODES_COUNTED = 24;

/** The codes that are named like the text, whatever the records call their goods. The selection may have none of one. */
export async function namedCodes(
  reader: Reader,
  field: FilterSubject,
  filter: Filter,
  text: string,
): Promise<Suggestion[]> {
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
