import type { Locale } from '../../contract/core/messages.ts';
import { amountOf, growth, rankingAmount, shareOf } from '../../contract/trade/figures.ts';
import { FIELD_LABELS, fieldLabel, FROM_ZERO, keyLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Group, Query, QueryResult } from '../../contract/trade/query.ts';
import { addedField, type Reader } from '../query/index.ts';
import { columnOf, figureColumns, type ColumnOf } from './figure-columns.ts';
import { widthOf } from './record-sheet.ts';
import { sheetOfRows, type Sheet } from './sheet.ts';
import { wordingIn } from './wording.ts';
import { formatOf, isFieldRef, nameIn } from '../../contract/trade/field-refs.ts';
import { codeName, isCodeField } from '../../contract/trade/code-names.ts';
import { compare, comparisonLabel } from '../../contract/trade/comparison.ts';

export interface TableRequest {
  title: string;
  query: Query;
  result: QueryResult;
  language: Locale;
  labelled: boolean;
  /** Adds a column that says so, for formats with no other place for it. */
  markFictional: boolean;
}

const column = columnOf<Group>;

function keyColumns({ query, language, labelled }: TableRequest): ColumnOf<Group>[] {
  return query.by.map((field, index) => ({
    ...column(field, fieldLabel(field, language), 'text', ({ keys }) => {
      const key = keys[index];
      if (key === undefined) return OTHERS[language];
      return labelled ? keyLabel(field, key, language) : key;
    }),
    width: widthOf(field),
  }));
}

const COMPARED_KINDS = {
  difference: 'money',
  sharePoints: 'money',
  contribution: 'money',
  rank: 'count',
  rankMove: 'count',
  yearly: 'share',
} as const;

function changeColumns({ query, result, language }: TableRequest): ColumnOf<Group>[] {
  if (!query.compare) return [];
  const say = wordingIn(language);
  const amount = rankingAmount(result.total);
  const figure = {
    valueUsd: say('value', { currency: query.currency ?? 'USD' }),
    weightKg: FIELD_LABELS.weightKg[language],
    quantity: FIELD_LABELS.quantity[language],
    records: say('recordCount'),
  }[amount];
  const side = (which: 'current' | 'previous') => (row: Group) =>
    row.change ? (row.change[which].records === 0 ? 0 : amountOf(row.change[which], amount)) : null;
  const further = [
    ...(query.compare === 'samePeriod' ? (['difference', 'sharePoints', 'contribution'] as const) : []),
    ...(query.ranked ? (['rank', 'rankMove'] as const) : []),
    ...(query.yearsBack ? (['yearly'] as const) : []),
  ];
  return [
    column('comparedPeriods', say('compared'), 'text', ({ change }) =>
      change ? [...new Set([change.periods[0], change.periods.at(-1)])].join(' – ') : null,
    ),
    column('compared', say('inCompared', { figure }), 'money', side('current')),
    column('yearBefore', say('yearBefore', { figure }), 'money', side('previous')),
    column('growth', say('growth', { figure }), 'share', ({ change }) => {
      const ratio = growth(change, amount);
      return ratio === 'new' ? FROM_ZERO[language] : ratio;
    }),
    ...further.map((kind) =>
      column(kind, comparisonLabel(kind, query.yearsBack, language), COMPARED_KINDS[kind], ({ change }) => {
        const value = compare(kind, change, { measure: amount, whole: result.totalChange, yearsBack: query.yearsBack });
        return value === 'new' ? FROM_ZERO[language] : value;
      }),
    ),
  ];
}

/** Where the query counts by origin and destination. */
function sideColumns({ result, language }: TableRequest): ColumnOf<Group>[] {
  const say = wordingIn(language);
  const sides = result.totalSides ? (['filledIn', 'shipments', 'exporters'] as const) : [];
  return sides.map((side) => column(`${side}Usd`, say(side), 'money', (row) => row.sides?.[side] ?? null));
}

function measureColumns(reader: Reader, { query, language }: TableRequest): ColumnOf<Group>[] {
  const say = wordingIn(language);
  return [...new Set(query.measures)].flatMap((measure) => {
    if (measure === 'label') return [];
    if (isFieldRef(measure)) {
      const [field, label] = [addedField(reader.fields, measure), fieldLabel(measure, language)];
      const header = label === nameIn(measure) && field.unit ? `${label} (${field.unit})` : label;
      const of = (row: Group) => row.figures.measures?.[measure];
      return [
        column(measure, header, formatOf(field), (row) => of(row)?.value ?? null),
        column(
          `${nameIn(measure)} coverage`,
          say('coverageOf', { figure: label }),
          'share',
          (row) => of(row)?.coverage ?? null,
        ),
      ];
    }
    if (measure !== 'priceSpread') return [column(measure, say(measure), 'count', (row) => row[measure] ?? null)];
    const parts = ['min', 'q1', 'median', 'q3', 'max'] as const;
    return parts.map((part) => column(`${part}Price`, say(part), 'price', (row) => row.priceSpread?.[part] ?? null));
  });
}

/** A grouped result. It has "Others" where rows were left out, so that each column adds up to the total in About. */
export function tableSheet(reader: Reader, request: TableRequest): Sheet {
  const { query, result, language } = request;
  const say = wordingIn(language);
  const figures = figureColumns(result.total, query, language).map((figure): ColumnOf<Group> => ({
    ...figure,
    read: (row) => figure.read(row.figures),
  }));
  const place = query.by.findIndex(isCodeField);
  const goodsOf = ({ keys, label }: Group): string | null =>
    codeName(keys[place] ?? null, label, language) ?? label ?? null;
  const columns = [
    ...keyColumns(request),
    ...(query.measures.includes('label') ? [{ ...column('label', say('label'), 'text', goodsOf), width: 36 }] : []),
    ...figures.slice(0, 2),
    column('share', say('share'), 'share', (row) => shareOf(row.figures, result.total)),
    ...figures.slice(2),
    ...sideColumns(request),
    ...changeColumns(request),
    ...measureColumns(reader, request),
    ...(request.markFictional ? [column('note', say('note'), 'text', () => say('fictional'))] : []),
  ];
  const groups = [
    ...result.rows,
    ...(result.others ? [{ keys: [], figures: result.others, change: result.othersChange }] : []),
  ];
  const rows = groups.map((group) => columns.map((each) => each.read(group)));
  // Parquet's names ignore case, and the units "kg" and "KG" may both be there.
  const taken = new Set<string>();
  const unique = columns.map((each, index) => {
    const name = taken.has(each.name.toLowerCase()) ? `${each.name} ${index + 1}` : each.name;
    taken.add(name.toLowerCase());
    return { ...each, name };
  });
  return sheetOfRows(reader, request.title, unique, rows);
}
