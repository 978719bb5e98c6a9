import type { LinkedFilter } from '../../../contract/desktop/index.ts';
import {
  COMPANY_FIELDS,
  COUNTRY_FIELDS,
  isOneOf,
  GROUP_FIELDS,
  PERIOD_FIELDS,
  type FilterField,
} from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';

/** Product, country, company and period. The dataset, flow, port and the rest stay each window's own. */
const LINKED_FIELDS: FilterField[] = [
  ...(['hs', 'hsExact', 'hs2', 'hs4', 'hs6', 'product'] as const),
  ...COUNTRY_FIELDS,
  ...COMPANY_FIELDS,
  'company',
  ...PERIOD_FIELDS,
  ...GROUP_FIELDS,
];

function fieldsOf(values: Filter['include'], linked: boolean): Filter['include'] {
  return Object.fromEntries(Object.entries(values ?? {}).filter(([field]) => isOneOf(LINKED_FIELDS, field) === linked));
}

export function linkedPartOf({ include, exclude, from, to, period, fiscalStart }: Filter): LinkedFilter {
  return { include: fieldsOf(include, true), exclude: fieldsOf(exclude, true), from, to, period, fiscalStart };
}

export function withLinkedPart(own: Filter, linked: LinkedFilter): Filter {
  return {
    ...own,
    include: { ...fieldsOf(own.include, false), ...linked.include },
    exclude: { ...fieldsOf(own.exclude, false), ...linked.exclude },
    from: linked.from,
    to: linked.to,
    period: linked.period,
    fiscalStart: linked.fiscalStart,
  };
}

/** The company that the filter names, if it names just one. */
export function onlyCompanyOf({ include }: LinkedFilter): string | undefined {
  const [name, ...others] = [...COMPANY_FIELDS, 'company' as const].flatMap((field) => include?.[field] ?? []);
  return others.length === 0 ? (name ?? undefined) : undefined;
}
