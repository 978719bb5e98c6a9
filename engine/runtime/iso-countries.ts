import { createRequire } from 'node:module';
import type * as Countries from 'i18n-iso-countries';

const load = createRequire(import.meta.url) as (name: string) => typeof Countries;

export const isoCodes = load('i18n-iso-countries/index.js');
export const COUNTRY_CODES = Object.keys(isoCodes.getAlpha2Codes());

/** With the names in all its languages, which take 7 MB, and so are loaded when first needed. */
export const isoCountries = (): typeof Countries => load('i18n-iso-countries');
