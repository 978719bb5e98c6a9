import { z } from 'zod';

export const FLOWS = ['import', 'export'] as const;
export const TRANSPORTS = ['sea', 'air', 'road', 'rail', 'pipeline', 'post', 'other'] as const;
const RUN_LENGTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] as const;
/** A quarter, half or year is the calendar's. Any other run goes by its length: a fiscal year is `12 months`. */
export const DATE_PRECISIONS = [
  ...(['day', 'month', 'year', 'quarter', 'half'] as const),
  ...RUN_LENGTHS.map((months) => `${months} months` as const),
] as const;
export const VALUE_BASES = ['CIF', 'FOB'] as const;
export type Flow = (typeof FLOWS)[number];
export type Transport = (typeof TRANSPORTS)[number];
export type DatePrecision = (typeof DATE_PRECISIONS)[number];

/** The reporter or partner of a total over all countries that was kept because its file had no parts. */
export const WORLD = 'World';
/** What a publisher's total holds beyond its listed members is kept under this and the total's name: "Rest of World". */
export const REST_OF = 'Rest of ';
export const isRest = (key: string | null | undefined): boolean => key?.startsWith(REST_OF) ?? false;
/** The fields whose keys may be such a rest. */
export const FIELDS_WITH_RESTS = ['reporter', 'partner', 'product'] as const;
/** The key in `Figures.quantity` for quantities declared without a unit. */
export const UNKNOWN_UNIT = 'unknown';

/** Keyed by ISO 3166-1 alpha-2. An area or an unknown name is its own key. */
export const COUNTRY_FIELDS = ['reporter', 'partner', 'transit'] as const;
/** Keyed by the most frequent spelling, and matched ignoring case, spacing and punctuation. */
export const COMPANY_FIELDS = ['importer', 'exporter', 'manufacturer', 'trader', 'counterparty'] as const;
/** Keyed and matched like companies. */
export const PLACE_FIELDS = ['port', 'foreignPort', 'originPlace'] as const;
/** Keyed `YYYY-MM`, `YYYY-Qn` and `YYYY`. A record that none of them holds whole keeps its own key: see `timeKey`. */
export const TIME_DIMENSIONS = ['month', 'quarter', 'year'] as const;
export const TIME_FIELDS = ['date', ...TIME_DIMENSIONS] as const;
export type TimeDimension = (typeof TIME_DIMENSIONS)[number];

/** Everything that records can be grouped and filtered by. */
export const DIMENSIONS = [
  'dataset',
  'date',
  ...TIME_DIMENSIONS,
  'flow',
  ...COUNTRY_FIELDS,
  'hs',
  'hs2',
  'hs4',
  'hs6',
  'product',
  'description',
  ...COMPANY_FIELDS,
  ...PLACE_FIELDS,
  'transport',
  'tradeMode',
  'incoterm',
  'unit',
  'currency',
  'valueBasis',
  'reference',
] as const;
export const dimensionSchema = z.enum(DIMENSIONS);
export type Dimension = z.infer<typeof dimensionSchema>;

/**
 * `company` matches a name as importer, exporter or manufacturer. `hsExact` matches whole codes where `hs` matches
 * prefixes, and so selects exactly the records of one row of a grouping by `hs`.
 */
export const FILTER_FIELDS = [...DIMENSIONS, 'company', 'hsExact'] as const;
export const filterFieldSchema = z.enum(FILTER_FIELDS);
export type FilterField = z.infer<typeof filterFieldSchema>;

export const NUMBER_FIELDS = ['valueUsd', 'value', 'weightKg', 'quantity', 'priceUsdPerKg'] as const;
export type NumberField = (typeof NUMBER_FIELDS)[number];

export function isOneOf<T extends string>(list: readonly T[], value: string): value is T {
  return (list as readonly string[]).includes(value);
}
