import { IMPORT_FIELDS } from '../../../contract/data/imports/index.ts';

/** What a column can hold: a field, or something from which a field follows. */
export const ROLES = [
  ...IMPORT_FIELDS,
  ...(['origin', 'destination', 'sellerCountry', 'buyerCountry', 'country', 'reporterCode', 'partnerCode'] as const),
  ...(['loadingPort', 'dischargePort', 'measure', 'multiplier', 'classification'] as const),
  ...(['grossWeight', 'weightUnit', 'secondQuantity', 'secondUnit', 'exportValueUsd', 'exportValue'] as const),
];
export type Role = (typeof ROLES)[number];
