import { entries } from './text.ts';

const CURRENT = `AED, ARS, AUD, BDT, BHD, BOB, BRL, CAD, CHF, CLP, CNY, COP, CRC, CZK, DKK, DOP, DZD, EGP, ETB, GBP, GHS, GTQ, HKD, HNL, HUF,
  IDR, ILS, INR, IQD, IRR, ISK, JOD, JPY, KES, KHR, KRW, KWD, KZT, LAK, LKR, MAD, MMK, MNT, MXN, MYR, NGN, NOK, NPR, NZD, OMR, PEN, PHP,
  PKR, PLN, PYG, QAR, RON, RSD, RUB, SAR, SEK, SGD, THB, TND, TRY, TWD, TZS, UAH, UGX, UYU, UZS, VND, ZAR, ZMW`;
/** Tables that list these countries by name give their own currencies, until the euro's notes came. */
const BEFORE_THE_EURO = 'ATS, BEF, DEM, ESP, FIM, FRF, GRD, IEP, ITL, LUF, NLG, PTE';

// A currency's code begins with its country's.
const byCountry = (codes: string): Map<string, string> =>
  new Map(entries(codes).map((code) => [code.slice(0, 2), code]));
const [current, former] = [byCountry(CURRENT), byCountry(BEFORE_THE_EURO)];

export function currencyOfCountry(country: string, month: string): string | undefined {
  return current.get(country) ?? (former.has(country) && month >= '2002-01' ? 'EUR' : former.get(country));
}
