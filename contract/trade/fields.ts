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
/** The United Nations' name for the trade of Taiwan, with that of any unspecified place in Asia. */
export const OTHER_ASIA = 'Other Asia, nes';
/** National sources name it. At either end of a trade, the two names are one area. */
export const TAIWAN = 'TW';
export const areaAtEnd = (country: string): string => (country === OTHER_ASIA ? TAIWAN : country);
/** What a publisher's total holds beyond its listed members is kept under this and the total's name: "Rest of World". */
export const REST_OF = 'Rest of ';
export const isRest = (key: string | null | undefined): boolean => key?.startsWith(REST_OF) ?? false;
/** The fields whose keys may be such a rest. */
export const FIELDS_WITH_RESTS = ['reporter', 'partner', 'origin', 'destination', 'product'] as const;
/** The key in `Figures.quantity` for quantities declared without a unit. */
export const UNKNOWN_UNIT = 'unknown';

/**
 * - `country` is keyed by ISO 3166-1 alpha-2. An area or an unknown name is its own key.
 * - `company` and `place` are keyed by the most frequent spelling, and matched ignoring case, spacing and punctuation.
 * - `period` is keyed `YYYY-MM`, `YYYY-Qn` or `YYYY`. A record that none of them holds whole keeps its own key: see `timeKey`.
 */
type FieldType = 'text' | 'date' | 'period' | 'country' | 'company' | 'place' | 'number';

export const FIELD_GROUPS = ['goods', 'places', 'companies', 'terms', 'amounts'] as const;
export type FieldGroup = (typeof FIELD_GROUPS)[number];

export interface BuiltInField {
  type: FieldType;
  /** The stored column that its SQL reads. Without it, the field is one of the next four. */
  column?: string;
  /** So many first digits of the HS code. */
  digits?: number;
  /** The columns that hold it in imports and in exports. */
  byFlow?: readonly [string, string];
  /** It filters that field by the name of a group of countries. */
  groupsOf?: string;
  /** One column divided by another. */
  ratio?: readonly [string, string];
  /** In pixels. A field that has one is a column of the records, in the grid and in exports. */
  width?: number;
  /** Where the filter bar lists it. */
  group?: FieldGroup;
  /** How an amount is written. */
  format?: 'money' | 'price' | 'amount';
  /** It cannot be grouped by. */
  only?: 'filter' | 'record';
}

/** The catalogue of built-in fields, in the order of an export's columns. Their labels are the texts `trade.fields`. */
const CATALOGUE = {
  date: { type: 'date', column: 'date', width: 108 },
  datePrecision: { type: 'text', column: 'date_precision', width: 114, only: 'record' },
  month: { type: 'period' },
  quarter: { type: 'period' },
  year: { type: 'period' },
  /** Keyed `2024/25`, for years that begin in the filter's `fiscalStart`. */
  fiscalYear: { type: 'text' },
  flow: { type: 'text', column: 'flow', width: 76 },
  reporter: { type: 'country', column: 'reporter', width: 108, group: 'places' },
  partner: { type: 'country', column: 'partner', width: 116, group: 'places' },
  /** The exporting and the importing country, whoever reports. A request that uses them counts each trade once. */
  origin: { type: 'country', byFlow: ['partner', 'reporter'], group: 'places' },
  destination: { type: 'country', byFlow: ['reporter', 'partner'], group: 'places' },
  reporterGroup: { type: 'text', groupsOf: 'reporter', group: 'places', only: 'filter' },
  partnerGroup: { type: 'text', groupsOf: 'partner', group: 'places', only: 'filter' },
  originGroup: { type: 'text', groupsOf: 'origin', group: 'places', only: 'filter' },
  destinationGroup: { type: 'text', groupsOf: 'destination', group: 'places', only: 'filter' },
  transit: { type: 'country', column: 'transit', width: 110, group: 'places' },
  /** A filter matches it by prefix. */
  hs: { type: 'text', column: 'hs', width: 100, group: 'goods' },
  hs2: { type: 'text', digits: 2 },
  hs4: { type: 'text', digits: 4 },
  hs6: { type: 'text', digits: 6 },
  /** Matches whole codes, and so selects exactly the records of one row of a grouping by `hs`. */
  hsExact: { type: 'text', column: 'hs', only: 'filter' },
  product: { type: 'text', column: 'product', width: 160, group: 'goods' },
  description: { type: 'text', column: 'description', width: 280, group: 'goods' },
  /** Matches a name as importer, exporter or manufacturer. */
  company: { type: 'company', group: 'companies', only: 'filter' },
  importer: { type: 'company', column: 'importer', width: 220, group: 'companies' },
  exporter: { type: 'company', column: 'exporter', width: 220, group: 'companies' },
  manufacturer: { type: 'company', column: 'manufacturer', width: 220, group: 'companies' },
  trader: { type: 'company', byFlow: ['importer', 'exporter'] },
  counterparty: { type: 'company', byFlow: ['exporter', 'importer'] },
  port: { type: 'place', column: 'port', width: 130, group: 'places' },
  foreignPort: { type: 'place', column: 'foreign_port', width: 130, group: 'places' },
  originPlace: { type: 'place', column: 'origin_place', width: 130, group: 'places' },
  transport: { type: 'text', column: 'transport', width: 110, group: 'terms' },
  tradeMode: { type: 'text', column: 'trade_mode', width: 140, group: 'terms' },
  incoterm: { type: 'text', column: 'incoterm', width: 104, group: 'terms' },
  quantity: { type: 'number', column: 'quantity', width: 116, group: 'amounts', format: 'amount' },
  unit: { type: 'text', column: 'unit', width: 80, group: 'goods' },
  weightKg: { type: 'number', column: 'weight_kg', width: 124, group: 'amounts', format: 'amount' },
  /** As declared, else `value` converted at the rate of its month. */
  valueUsd: { type: 'number', column: 'usd', width: 128, group: 'amounts', format: 'money' },
  priceUsdPerKg: { type: 'number', ratio: ['usd', 'weight_kg'], width: 138, group: 'amounts', format: 'price' },
  value: { type: 'number', column: 'value', width: 150, group: 'amounts', format: 'money' },
  currency: { type: 'text', column: 'currency', width: 104, group: 'terms' },
  valueBasis: { type: 'text', column: 'value_basis', width: 116, group: 'terms' },
  reference: { type: 'text', column: 'reference', width: 150, group: 'terms' },
  dataset: { type: 'text', column: 'dataset', width: 160, group: 'terms' },
} as const satisfies Record<string, BuiltInField>;

export type FieldName = keyof typeof CATALOGUE;
export const FIELDS: Record<FieldName, BuiltInField> = CATALOGUE;
export const FIELD_NAMES = Object.keys(CATALOGUE) as FieldName[];

/** The fields whose entries are like this. */
export type FieldWith<Like> = { [Name in FieldName]: (typeof CATALOGUE)[Name] extends Like ? Name : never }[FieldName];

export type NumberField = FieldWith<{ type: 'number' }>;
export type FilterField = Exclude<FieldName, NumberField | FieldWith<{ only: 'record' }>>;
/** What records can be grouped and filtered by. */
export type Dimension = Exclude<FilterField, FieldWith<{ only: 'filter' }>>;
export type TimeDimension = FieldWith<{ type: 'period' }>;

const ofType = <Type extends FieldType>(type: Type) =>
  FIELD_NAMES.filter((name) => FIELDS[name].type === type && !FIELDS[name].only) as Exclude<
    FieldWith<{ type: Type }>,
    FieldWith<{ only: string }>
  >[];

export const COUNTRY_FIELDS = ofType('country');
/** Those that records store. */
export const COUNTRY_COLUMNS = COUNTRY_FIELDS.filter(
  (name): name is FieldWith<{ type: 'country'; column: string }> => !FIELDS[name].byFlow,
);
export type GroupField = FieldWith<{ groupsOf: string }>;
export const GROUP_FIELDS = FIELD_NAMES.filter((name): name is GroupField => FIELDS[name].groupsOf !== undefined);
export const memberFieldOf = (field: GroupField) => CATALOGUE[field].groupsOf;
export const COMPANY_FIELDS = ofType('company');
export const PLACE_FIELDS = ofType('place');
export const TIME_DIMENSIONS = ofType('period');
export const TIME_FIELDS = ['date' as const, ...TIME_DIMENSIONS];
/** Their groups run in order of time, and each is compared with its own year before. */
export const PERIOD_FIELDS = [...TIME_FIELDS, 'fiscalYear' as const];
/** The steps that a trend can have. */
export const GRAINS = [...TIME_DIMENSIONS, 'fiscalYear' as const];
export type Grain = (typeof GRAINS)[number];
export const NUMBER_FIELDS = ofType('number');
export const FILTER_FIELDS = FIELD_NAMES.filter(
  (name): name is FilterField => FIELDS[name].type !== 'number' && FIELDS[name].only !== 'record',
);
export const DIMENSIONS = FILTER_FIELDS.filter((name): name is Dimension => !FIELDS[name].only);

export const dimensionSchema = z.enum(DIMENSIONS);
export const filterFieldSchema = z.enum(FILTER_FIELDS);

export function isOneOf<T extends string>(list: readonly T[], value: string): value is T {
  return (list as readonly string[]).includes(value);
}
