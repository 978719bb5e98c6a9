import { GROUP_FIELDS, isOneOf, type FilterField } from '../../trade/fields.ts';
import type { Filter } from '../../trade/query.ts';
import type { IndicatorName, Role } from './questions.ts';

type Values = NonNullable<Filter['include']>;

function keeping({ include = {}, exclude = {} }: Filter, keep: (field: string) => boolean): Filter {
  const kept = (values: Values): Values => Object.fromEntries(Object.entries(values).filter(([field]) => keep(field)));
  return { include: kept(include), exclude: kept(exclude) };
}

export function withoutFields(filter: Filter, fields: readonly FilterField[]): Filter {
  return { ...filter, ...keeping(filter, (field) => !isOneOf(fields, field)) };
}

/** The filter's values for these fields, and no other condition. */
export function onlyFields(filter: Filter, fields: readonly FilterField[]): Filter {
  return keeping(filter, (field) => isOneOf(fields, field));
}

/** The filter with these values in place of any that it had for their fields. */
export function narrowed(filter: Filter, include: Values): Filter {
  return { ...filter, include: { ...filter.include, ...include } };
}

/** The records that figures in a declared currency are over. */
export const inCurrency = ({ filter, currency }: { filter: Filter; currency?: string }): Filter =>
  currency ? narrowed(filter, { currency: [currency] }) : filter;

/** One company in one role, under the names that the filter goes by. */
export function companyIn({ subsidiaries }: Filter, role: Role, name: string): Filter {
  // A placeholder such as "N/A" stands for all unnamed records, and so for no company.
  return { subsidiaries, include: { [role]: [name] }, exclude: { [role]: [null] } };
}

/** Which side of which lanes a mirror comparison starts from. */
export const LANE_FIELDS = [
  'dataset',
  'flow',
  'reporter',
  'partner',
  'origin',
  'destination',
  ...GROUP_FIELDS,
] as const;

/** What both ends of a trade state alike. */
export const MIRRORED_FIELDS = [
  ...(['month', 'quarter', 'year', 'hs', 'hs2', 'hs4', 'hs6', 'product'] as const),
  ...(['importer', 'exporter', 'manufacturer', 'company'] as const),
];

/** Past this many digits a code is national, and means nothing to the other side. */
export const SHARED_HS_DIGITS = 6;

/** The goods and dates of a filter, as the records of either side of a trade can meet them. */
export function mirrorable(filter: Filter): Filter {
  const { include = {}, exclude = {} } = onlyFields(filter, MIRRORED_FIELDS);
  const codes = filter.include?.hsExact?.length ? filter.include.hsExact : include.hs;
  const hs = codes?.map((code) => code?.replace(/[.\s]/g, '').slice(0, SHARED_HS_DIGITS) ?? null);
  const excluded = exclude.hs?.filter((code) => (code?.length ?? 0) <= SHARED_HS_DIGITS);
  return {
    from: filter.from,
    to: filter.to,
    words: filter.words,
    keywords: filter.keywords,
    outliers: filter.outliers,
    subsidiaries: filter.subsidiaries,
    include: { ...include, ...(hs && { hs }) },
    exclude: { ...exclude, ...(excluded && { hs: excluded }) },
  };
}

/** The records that a download of an indicator is charged for. Two of them read past their filter's own side. */
export function reachOf(name: IndicatorName, filter: Filter): Filter {
  if (name === 'balance') return withoutFields(filter, ['flow']);
  if (name !== 'mirror') return filter;
  const { reporter = [], partner = [] } = filter.include ?? {};
  return narrowed(mirrorable(filter), reporter.length && partner.length ? { reporter: [...reporter, ...partner] } : {});
}
