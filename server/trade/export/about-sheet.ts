import { messageText } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { FILTER_FIELDS, NUMBER_FIELDS } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import type { Figures, Filter, Query } from '../../../contract/trade/query.ts';
import { VERSION } from '../../version.ts';
import { notesOn, type Reader } from '../query/index.ts';
import { figureColumns } from './figure-columns.ts';
import { sheetOfRows, type CellValue, type Sheet } from './sheet.ts';
import { wordingIn } from './wording.ts';

export interface AboutRequest extends Pick<Query, 'filter' | 'priceBasis' | 'currency'> {
  total: Figures;
  language: Locale;
  now: number;
  fictional: boolean;
  /** The names of imported files are for staff and the local owner. */
  showFiles: boolean;
}

function describeFilter(filter: Filter, language: Locale): string[] {
  const say = wordingIn(language);
  const byValues = (verb: 'is' | 'isNot', valuesByField: Filter['include'] = {}): string[] =>
    FILTER_FIELDS.flatMap((field) => {
      const labels = valuesByField[field]?.map((key) => keyLabel(field, key, language)) ?? [];
      return labels.length > 0 ? [say(verb, { field: FIELD_LABELS[field][language], values: labels.join('; ') })] : [];
    });
  const bounds = NUMBER_FIELDS.flatMap((field) => {
    const { min, max } = filter.ranges?.[field] ?? {};
    const label = FIELD_LABELS[field][language];
    return [...(min === undefined ? [] : [`${label} ≥ ${min}`]), ...(max === undefined ? [] : [`${label} ≤ ${max}`])];
  });
  const words = (['all', 'any', 'none', 'phrase'] as const).flatMap((how) => {
    const typed = filter.words?.[how];
    return typed ? [say(how, { words: typed })] : [];
  });
  const dates = (['from', 'to'] as const).flatMap((end) => (filter[end] ? [say(end, { month: filter[end] })] : []));
  const parts = [
    ...byValues('is', filter.include),
    ...byValues('isNot', filter.exclude),
    ...dates,
    ...bounds,
    ...words,
  ];
  return parts.length > 0 ? parts : [say('noFilter')];
}

async function describeSources(reader: Reader, { filter, language, showFiles }: AboutRequest): Promise<CellValue[][]> {
  const used = await reader.rows<{ dataset: string; import_id: number; file_no: number }>(
    `SELECT DISTINCT dataset, import_id, file_no FROM ${reader.records(filter)} ORDER BY ALL`,
  );
  const datasets = new Set(used.map(({ dataset }) => dataset));
  const usedFiles = new Set(used.map((row) => `${row.import_id}/${row.file_no}`));
  const files = reader.snapshot.files.filter(
    ({ importId, fileNo }) => showFiles && usedFiles.has(`${importId}/${fileNo}`),
  );
  return [
    ...[...datasets].map((name) => [FIELD_LABELS.dataset[language], name]),
    ...files.map(({ name, sheet }) => [wordingIn(language)('sourceFile'), sheet ? `${name} (${sheet})` : name]),
  ];
}

/** What the workbook holds: its totals, filters, caveats, sources and time. */
export async function aboutSheet(reader: Reader, request: AboutRequest): Promise<Sheet> {
  const { filter, total, language } = request;
  const say = wordingIn(language);
  const notes = await notesOn(reader, filter, total);
  const rows = [
    ...(request.fictional ? [[say('note'), say('fictional')]] : []),
    ...figureColumns(total, request, language).map((column) => [column.header, column.read(total) ?? '–']),
    ...describeFilter(filter, language).map((part) => [say('filter'), part]),
    ...notes.map((note) => [say('note'), messageText(note, language)]),
    ...(await describeSources(reader, request)),
    [say('exportedAt'), new Date(request.now).toISOString().slice(0, 19).replace('T', ' ')],
    [say('madeWith'), `Portolan ${VERSION}`],
  ];
  return sheetOfRows(
    reader,
    say('about'),
    [
      { name: 'item', header: say('item'), kind: 'text', width: 30 },
      { name: 'detail', header: say('detail'), kind: 'any', width: 110 },
    ],
    rows,
  );
}
