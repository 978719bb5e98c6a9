import { z } from 'zod';
import { isFieldRef } from './field-refs.ts';
import { COMPANY_FIELDS, isOneOf, PLACE_FIELDS } from './fields.ts';

/** The fields that name the ends of a trade whoever reports it. */
export const END_FIELDS = ['origin', 'destination', 'originGroup', 'destinationGroup'] as const;

type Values = Partial<Record<(typeof END_FIELDS)[number], unknown[]>>;

const GROUPING_KEYS = ['by', 'down', 'across', 'summaries'];

/** Whether a request, at any depth, groups or filters by origin or destination. */
export function usesEnds(request: unknown, under = ''): boolean {
  if (typeof request === 'string') return GROUPING_KEYS.includes(under) && isOneOf(END_FIELDS, request);
  if (typeof request !== 'object' || request === null) return false;
  if (Array.isArray(request)) return request.some((item) => usesEnds(item, under));
  if (under === 'include' || under === 'exclude') return END_FIELDS.some((field) => (request as Values)[field]?.length);
  return Object.entries(request).some(([key, part]) => usesEnds(part, key));
}

/** Which of a reporter's records count in figures, where official statistics and shipments have the same trade. */
export type Counted = 'statistics' | 'shipments' | 'both';

const SHIPMENT_FIELDS = [
  ...COMPANY_FIELDS,
  ...PLACE_FIELDS,
  ...(['date', 'description', 'transit', 'transport', 'tradeMode', 'incoterm', 'reference'] as const),
];

function groupsShipments(request: unknown, under = ''): boolean {
  if (typeof request === 'string')
    return isFieldRef(request) || (GROUPING_KEYS.includes(under) && isOneOf(SHIPMENT_FIELDS, request));
  if (typeof request !== 'object' || request === null || under === 'filter') return false;
  if (Array.isArray(request)) return request.some((item) => groupsShipments(item, under));
  return Object.entries(request).some(([key, part]) => groupsShipments(part, key));
}

/** Official statistics count, unless the figures are of something that only shipments tell. */
export const countedIn = (request: unknown): Counted => (groupsShipments(request) ? 'shipments' : 'statistics');

/**
 * The field that names the other country of a selection. A record's partner will not do once an end is chosen: among
 * the records of trade to Germany, it is Brazil where Germany reports, and Germany where Brazil does.
 */
export function partnerFieldOf({
  include = {},
  exclude,
}: {
  include?: Values;
  exclude?: Values;
}): 'partner' | 'origin' | 'destination' {
  if (include.destination?.length) return 'origin';
  if (include.origin?.length) return 'destination';
  if (include.destinationGroup?.length) return 'origin';
  return usesEnds({ include, exclude }) ? 'destination' : 'partner';
}

/** Who reported a value that is counted by origin and destination, in US dollars. The rest of it is importers' statistics. */
export const sidesSchema = z.object({
  /** Exporters' statistics that count, since the importer has none. */
  filledIn: z.number().nullable(),
  /** Single shipments that count, since neither country has statistics. */
  shipments: z.number().nullable(),
  /** All that exporters' statistics say of the same trade, counted or not. */
  exporters: z.number().nullable(),
});
export type Sides = z.infer<typeof sidesSchema>;
