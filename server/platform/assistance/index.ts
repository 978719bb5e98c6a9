import type { assistanceCalls } from '../../../contract/platform/assistance/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Currency } from '../../../contract/core/money.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { phones } from '../../on-demand.ts';

const PAID_IN: [Currency, string][] = [
  ['CNY', 'CN'],
  ['GBP', 'GB GG GI IM JE'],
  ['EUR', 'AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM VA XK'],
];

function suggestionsFor(country: string) {
  const { getCountryCallingCode, isSupportedCountry } = phones();
  return {
    country,
    currency: PAID_IN.find(([, countries]) => countries.split(' ').includes(country))?.[0] ?? 'USD',
    dialCode: isSupportedCountry(country) ? `+${getCountryCallingCode(country)}` : null,
  };
}

export function assistanceFeature(
  _workspace: unknown,
  _config: unknown,
  { translation, location }: Providers,
): Feature<typeof assistanceCalls> {
  return {
    handlers: {
      assistance(_input, { request }) {
        const country = location?.countryOf(request.ip);
        return {
          translation: translation !== undefined,
          location: country ? suggestionsFor(country) : null,
          locationCredit: location?.credit ?? null,
        };
      },
      async translate({ texts, target, format }, { signal }) {
        if (!translation) throw new AppError('translationNotOffered');
        // The service refuses an empty text.
        const given = texts.filter((text) => text.trim());
        const drafts = given.length > 0 ? await translation.translate(given, target, format, signal) : [];
        return texts.map((text) => (text.trim() ? (drafts.shift() ?? '') : ''));
      },
    },
  };
}
