import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import { LOCALES } from '../../../contract/core/messages.ts';
import { COUNTRY_GROUPS } from '../../../contract/trade/country-groups.ts';
import { memberFieldOf, type GroupField } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { summedRows } from '../sources/summed-rows.ts';

/** The groups of countries with the text in a name, and with records in the selection. The caller's own come first. */
export async function suggestGroups(
  reader: Reader,
  field: GroupField,
  { filter, text, limitPerField }: { filter: Filter; text: string; limitPerField: number },
): Promise<Suggestion[]> {
  const named = [...Object.entries(reader.groups ?? {}), ...Object.entries(COUNTRY_GROUPS)].filter(([key]) =>
    [key, ...LOCALES.map((locale) => keyLabel(field, key, locale))].some((name) =>
      name.toLowerCase().includes(text.trim().toLowerCase()),
    ),
  );
  if (named.length === 0) return [];
  const country = groupingKey(memberFieldOf(field));
  const others = { ...filter, include: { ...filter.include, [field]: [] } };
  const counts = await reader.rows<{ country: string; records: number }>(
    sql`SELECT ${country} AS country, sum(records)::DOUBLE AS records FROM ${summedRows(reader, [country], others)} GROUP BY 1`,
  );
  return named
    .map(([key, members]) => {
      const records = counts.reduce((sum, row) => sum + (members.includes(row.country) ? row.records : 0), 0);
      return { field, key, label: null, records };
    })
    .filter(({ records }) => records > 0)
    .slice(0, limitPerField);
}
