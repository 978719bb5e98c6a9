import { OTHER_ASIA } from '../../contract/trade/fields.ts';
import codes from 'i18n-iso-countries/codes.json' with { type: 'json' };

/** The outline that a country's key is drawn on, by its three-letter code. */
export const ALPHA_3 = new Map([...codes.map(([alpha2, alpha3]) => [alpha2, alpha3] as const), [OTHER_ASIA, 'TWN']]);
