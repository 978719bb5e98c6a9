import type { Locale } from '../../contract/core/messages.ts';
import { fill, TEXTS, wordingOf } from '../../contract/texts/index.ts';
import { FILTER_FIELDS, NUMBER_FIELDS } from '../../contract/trade/fields.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import { DEFAULT_LIKE_GOODS, LIKE_GOODS_LABELS } from '../../contract/trade/like-goods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { heldRecords, inTextOrder, keysOf, ORIGIN_COLUMNS, warmRecords, type Reader } from '../query/index.ts';
import { creditsOf } from '../store/index.ts';
import { sql } from '../sql/index.ts';
import { basisName } from '../../contract/trade/units.ts';
import { refsAmong } from '../../contract/trade/field-refs.ts';
import { namedKey } from '../../contract/trade/code-names.ts';

/** One line for each condition. */
export function describeFilter(filter: Filter, language: Locale): string[] {
  const say = wordingOf(TEXTS.filter.described, language);
  const byValues = (verb: 'is' | 'isNot', valuesByField: Filter['include'] = {}): string[] =>
    [...FILTER_FIELDS, ...refsAmong(valuesByField)].flatMap((field) => {
      const labels = valuesByField[field]?.map((key) => namedKey(field, key, null, language)) ?? [];
      return labels.length > 0 ? [say(verb, { field: fieldLabel(field, language), values: labels.join('; ') })] : [];
    });
  const bounds = [...NUMBER_FIELDS, ...refsAmong(filter.ranges)].flatMap((field) => {
    const { min, max } = filter.ranges?.[field] ?? {};
    const label = fieldLabel(field, language);
    return [...(min === undefined ? [] : [`${label} ≥ ${min}`]), ...(max === undefined ? [] : [`${label} ≤ ${max}`])];
  });
  const words = (['all', 'any', 'none', 'phrase'] as const).flatMap((how) => {
    const typed = filter.words?.[how];
    return typed ? [say(how, { words: typed })] : [];
  });
  const dates = (['from', 'to'] as const).flatMap((end) => (filter[end] ? [say(end, { month: filter[end] })] : []));
  const { keywords = [], outliers, subsidiaries } = filter;
  const rule = {
    like: LIKE_GOODS_LABELS[outliers?.like ?? DEFAULT_LIKE_GOODS][language],
    unit: basisName(outliers?.priceBasis ?? 'kg'),
  };
  return [
    ...byValues('is', filter.include),
    ...byValues('isNot', filter.exclude),
    ...dates,
    ...(filter.fiscalStart ? [say('fiscalStart', { month: filter.fiscalStart })] : []),
    ...bounds,
    ...words,
    ...(keywords.length > 0 ? [say('keywords', { words: keywords.join('; ') })] : []),
    ...(outliers ? [say(outliers.keep, rule)] : []),
    ...(subsidiaries ? [say(subsidiaries)] : []),
  ];
}

/** A sentence for each official source among the datasets, with its terms. */
export const creditLines = ({ snapshot }: Reader, datasets: string[], language: Locale): string[] =>
  creditsOf(snapshot, datasets).map(
    ({ name, url, terms }) => fill(TEXTS.sources.credit, { name, url, terms })[language],
  );

/** The same for a selection. It reads nothing in a workspace that has fetched nothing. */
export async function creditLinesOf(reader: Reader, filter: Filter, language: Locale): Promise<string[]> {
  if (reader.snapshot.fetched.length === 0) return [];
  return creditLines(reader, (await sourcesOf(reader, filter, false)).datasets, language);
}

export interface Sources {
  datasets: string[];
  /** Empty for callers who may not see them. */
  files: string[];
}

async function originsOf(reader: Reader, filter: Filter) {
  const columns = [keysOf('dataset'), ...ORIGIN_COLUMNS];
  const warm = await warmRecords(reader, [filter], columns);
  if (!warm)
    return reader.rows<{ dataset: string; import_id: number; file_no: number }>(
      sql`SELECT DISTINCT dataset, import_id, file_no FROM ${heldRecords(reader, filter)} ORDER BY ALL`,
    );
  return warm
    .distinct(columns)
    .map(({ values: [dataset, id, file] }) => ({
      dataset: dataset ?? '',
      import_id: Number(id),
      file_no: Number(file),
    }))
    .sort((a, b) => inTextOrder(a.dataset, b.dataset));
}

export async function sourcesOf(reader: Reader, filter: Filter, showFiles: boolean): Promise<Sources> {
  const used = await originsOf(reader, filter);
  const usedFiles = new Set(used.map((row) => `${row.import_id}/${row.file_no}`));
  return {
    datasets: [...new Set(used.map(({ dataset }) => dataset))],
    files: reader.snapshot.files
      .filter(({ importId, fileNo }) => showFiles && usedFiles.has(`${importId}/${fileNo}`))
      .map(({ name, sheet }) => (sheet ? `${name} (${sheet})` : name)),
  };
}
