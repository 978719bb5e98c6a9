import { message, messageText } from '../contract/catalogue.ts';
import type { Message } from '../contract/core/messages.ts';
import { namedKey } from '../contract/trade/code-names.ts';
import { isFieldRef, nameIn, type FieldRef, type Grouping } from '../contract/trade/field-refs.ts';
import { comparableAmount, growth } from '../contract/trade/figures.ts';
import { fieldLabel, OTHERS } from '../contract/trade/labels.ts';
import type { Figures, Filter, Group, QueryResult } from '../contract/trade/query.ts';
import type { Outcome } from './command.ts';
import { formatNumber, formatTable, warn } from './terminal.ts';

interface Stats {
  by: Grouping[];
  result: QueryResult;
  /** What a relative period meant. */
  period?: Pick<Filter, 'from' | 'to'>;
  isCompared?: boolean;
}

type Line = Pick<Group, 'figures' | 'change' | 'sides'>;

const SIDE_HEADINGS = [
  ['filledIn', 'Of it, filled in'],
  ['shipments', 'Of it, shipments'],
  ['exporters', 'As exporters report'],
] as const;

export const nameOf = (field: Grouping): string => (isFieldRef(field) ? nameIn(field) : field);
const measuresIn = ({ measures = {} }: Figures) =>
  Object.entries(measures).map(([ref, figure]) => ({ ref: ref as FieldRef, ...figure }));

const othersOf = ({ others, othersChange }: QueryResult): Line[] =>
  others ? [{ figures: others, change: othersChange }] : [];
const totalOf = ({ total, totalChange, totalSides }: QueryResult): Line => ({
  figures: total,
  change: totalChange,
  sides: totalSides,
});

/** Beside a period with trade, one without any is a true zero. */
function withZeros(figures: Figures, other: Figures | undefined): Figures {
  if (figures.records > 0 || !other) return figures;
  return { ...figures, valueUsd: other.valueUsd === null ? null : 0, weightKg: other.weightKg === null ? null : 0 };
}

function figuresJson(figures: Figures): object {
  const { records, valueUsd, weightKg, price, priceCoverage, quantity, unconverted } = figures;
  const each = (part: 'value' | 'coverage'): object =>
    Object.fromEntries(measuresIn(figures).map((one) => [nameIn(one.ref), one[part]]));
  return {
    ...{ records, valueUsd, weightKg, priceUsdPerKg: price, priceCoverage, quantity, unconverted },
    ...(figures.measures && { measures: each('value'), measureCoverage: each('coverage') }),
  };
}

function json({ by, result, period, isCompared }: Stats): object {
  const lineJson = ({ figures, change, sides }: Line): object => ({
    ...figuresJson(withZeros(figures, change?.previous)),
    ...(sides && { exportersUsd: sides.exporters, filledInUsd: sides.filledIn, shipmentsUsd: sides.shipments }),
    ...(isCompared && { previous: change ? figuresJson(withZeros(change.previous, figures)) : null }),
  });
  const keyed = (keys: (string | null)[]): object =>
    Object.fromEntries(by.map((field, index) => [nameOf(field), keys[index]]));
  const rows = [
    ...result.rows.map((row) => ({ ...keyed(row.keys), ...lineJson(row) })),
    ...othersOf(result).map((line) => ({ ...keyed(by.map(() => OTHERS.en)), others: true, ...lineJson(line) })),
  ];
  return { rows, total: lineJson(totalOf(result)), ...(period && { period }) };
}

const percent = (share: number | null): string => (share === null ? '–' : `${formatNumber(share * 100, 1)}%`);
const listed = (amounts: Record<string, number>): string =>
  Object.entries(amounts)
    .map(([unit, amount]) => `${formatNumber(amount, Number.isInteger(amount) ? 0 : 2)} ${unit}`)
    .join(', ') || '–';

type Column = [heading: string, read: (line: Line) => string];

const COMPARED: Column[] = [
  ['A year before', ({ change }) => formatNumber(change ? comparableAmount(change.previous, 'valueUsd') : null, 2)],
  [
    'Change',
    ({ change }) => {
      const ratio = growth(change, 'valueUsd');
      return ratio === 'new' ? ratio : percent(ratio);
    },
  ],
];

function columnsOf({ result: { total, totalSides }, isCompared }: Stats): Column[] {
  const unconverted: Column = ['Not converted', ({ figures }) => listed(figures.unconverted)];
  return [
    ['Records', ({ figures }) => formatNumber(figures.records)],
    ['Value (USD)', ({ figures, change }) => formatNumber(withZeros(figures, change?.previous).valueUsd, 2)],
    ...(isCompared ? COMPARED : []),
    ...SIDE_HEADINGS.filter(([side]) => (totalSides?.[side] ?? null) !== null).map(([side, heading]): Column => [
      heading,
      ({ sides }) => formatNumber(sides?.[side] ?? null, 2),
    ]),
    ...(Object.keys(total.unconverted).length > 0 ? [unconverted] : []),
    ['Weight (kg)', ({ figures }) => formatNumber(figures.weightKg)],
    ['USD/kg', ({ figures }) => formatNumber(figures.price, 4)],
    ['Coverage', ({ figures }) => percent(figures.priceCoverage)],
    ['Quantity', ({ figures }) => listed(figures.quantity)],
    ...measuresIn(total).flatMap(({ ref }): Column[] => [
      [
        fieldLabel(ref, 'en'),
        ({ figures }) => {
          const value = figures.measures?.[ref]?.value ?? null;
          return formatNumber(value, Number.isInteger(value) ? 0 : Math.abs(value ?? 0) < 100 ? 4 : 2);
        },
      ],
      ['Coverage', ({ figures }) => percent(figures.measures?.[ref]?.coverage ?? null)],
    ]),
  ];
}

function text(stats: Stats): string {
  const { by, result, period } = stats;
  const columns = columnsOf(stats);
  const headings = by.length > 0 ? by.map((field) => fieldLabel(field, 'en')) : [''];
  const cellsOf = (labels: string[], line: Line): string[] => [
    ...headings.map((_, index) => labels[index] ?? ''),
    ...columns.map(([, read]) => read(line)),
  ];
  const rows = [
    ...(by.length > 0 ? result.rows : []).map((row) =>
      cellsOf(
        by.map((field, index) => namedKey(field, row.keys[index] ?? null, null, 'en')),
        row,
      ),
    ),
    ...othersOf(result).map((line) => cellsOf([OTHERS.en], line)),
    cellsOf(['Total'], totalOf(result)),
  ];
  const table = formatTable([...headings, ...columns.map(([heading]) => heading)], rows, headings.length);
  return period?.to ? `${period.from ?? ''} to ${period.to}\n${table}` : table;
}

export function statsOutcome(stats: Stats, caveats: Message[]): Outcome {
  const { total, totalChange, rows } = stats.result;
  const mixed = measuresIn(total).flatMap((one) =>
    one.mixed ? message('measureMixesUnits', { name: nameIn(one.ref) }) : [],
  );
  const onComparing = [
    ...(stats.isCompared && !totalChange && !rows.some(({ change }) => change) ? [message('noYearBefore')] : []),
    ...(totalChange?.isUnlike ? [message('unlikeYearBefore')] : []),
  ];
  const notes = [...caveats, ...mixed, ...onComparing].map((note) => ({ code: note.code, message: messageText(note) }));
  for (const note of notes) warn(note.message);
  return { json: { ...json(stats), notes }, text: text(stats) };
}
