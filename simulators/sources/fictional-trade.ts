import { addMonths, isMonth, monthsOfAll, yearOf } from '../../contract/trade/periods.ts';
import type { Clock } from '../../engine/runtime/clock.ts';

/* Made-up trade for any product, country and period. It is the same on every run, and none of it is real. */

const weights = (text: string): Record<string, number> =>
  Object.fromEntries(text.split(', ').map((pair) => [pair.slice(0, 2), Number(pair.slice(3))]));

const BUYERS = weights(
  'US 19, DE 11, FR 6, IT 5.5, CN 5, JP 4.5, NL 4, CA 4, ES 3.6, BE 3.5, GB 3.2, KR 2.8, CH 2.6, PL 2.2, AU 1.5, SE 1.2, SA 1, ' +
    'TR 1, AT 1, MY 0.9, TW 0.7, AE 0.7, NO 0.6, MX 0.6, TH 0.6, IN 0.5, UA 0.5, EG 0.5, VN 0.5, ID 0.4, ZA 0.3, BR 0.3, CL 0.3, ' +
    'CO 0.2, PE 0.1, KE 0.05, ET 0.03, HN 0.03, GT 0.03, UG 0.02',
);
const COFFEE = weights(
  'BR 33, VN 17, CO 9, HN 5.5, ET 4.5, PE 4, UG 3.5, ID 3.4, IT 3.2, IN 3, CH 2.6, GT 2.2, DE 2, KE 1',
);
const FARMS = weights(
  'BR 12, US 11, NL 9, ES 8, CN 7, FR 6, MX 5, IN 5, TR 4, TH 4, CA 4, AU 4, VN 3, CL 3, PL 3, PE 2, ZA 2',
);
const WORKS = weights(
  'CN 28, DE 12, US 9, JP 6, KR 5, VN 5, IT 4, TW 4, MX 4, IN 3, FR 3, NL 3, MY 2, TH 2, PL 2, TR 2',
);
const COFFEE_PRICES = weights(
  'VN 0.62, UG 0.66, ID 0.78, IN 0.8, BR 0.92, CO 1.25, ET 1.2, GT 1.25, KE 1.45, IT 2.3, DE 1.7, CH 6',
);
const COFFEE_SHARES = weights('11 0.78, 12 0.04, 21 0.15, 22 0.01, 90 0.02');
const OTHER_SHARES = weights('10 0.6, 90 0.4');
const FREIGHT = 1.05;

export const FICTIONAL_COUNTRIES = Object.keys(BUYERS);

/** From 0 and below 1, by FNV-1a with a last mixing. */
export function draw(...seeds: (string | number)[]): number {
  const text = seeds.join();
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
  return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
}

const around = (spread: number, ...seeds: (string | number)[]): number => Math.exp((draw(...seeds) - 0.5) * 2 * spread);
const sharesOf = (heading: string): Record<string, number> => (heading === '0901' ? COFFEE_SHARES : OTHER_SHARES);
const headingsOf = (code: string): string[] =>
  code.length > 3 ? [code.slice(0, 4)] : ['01', '02', '03'].map((pair) => code.slice(0, 2) + pair);

/** The codes of this length that have trade under a prefix. */
export function codesUnder(prefix: string, digits: number): string[] {
  const subheadings = headingsOf(prefix).flatMap((heading) =>
    Object.keys(sharesOf(heading)).map((pair) => heading + pair),
  );
  return (prefix.length > 4 ? [prefix] : subheadings)
    .filter((code) => code.startsWith(prefix))
    .map((code) => code.padEnd(digits, '0'));
}

function shareOfHeading(code: string): number {
  const pair = code.slice(4, 6);
  const ofPair = pair === '' || pair === '00' ? 1 : (sharesOf(code.slice(0, 4))[pair] ?? 0.02 + draw(code) * 0.1);
  return /[1-9]/.test(code.slice(6)) ? ofPair / 2 : ofPair;
}

export interface Flow {
  partner: string;
  usd: number;
  kg: number;
}

/** Free on board, in dollars and kilograms. */
function shipped(heading: string, from: string, to: string, month: string): [usd: number, kg: number] {
  const isCoffee = heading === '0901';
  const sellers = isCoffee ? COFFEE : heading < '25' ? FARMS : WORKS;
  const known = sellers[from];
  if (from === to || (!known && draw(heading, from, to) > 0.3)) return [0, 0];
  const years = yearOf(month) - 2020 + Number(month.slice(5)) / 12;
  const share =
    ((known ?? 0.15) / 100) * ((BUYERS[to] ?? 0.2) / 100) * around(isCoffee ? 0.25 : 0.7, heading, from, to);
  const growth = (0.97 + draw(heading, to) * 0.09) * (0.98 + draw(heading, from, 'growth') * 0.04);
  const season = 1 + 0.15 * Math.sin(2 * Math.PI * (years + draw(heading, from, 'season')));
  const worldKg = isCoffee ? 7e8 : 5e7 * around(1.5, heading);
  const kg = worldKg * share * growth ** years * season * around(0.15, heading, from, to, month);
  const level = isCoffee
    ? 3.2 * (COFFEE_PRICES[from] ?? 1.1)
    : (heading < '25' ? 2 : 9) * around(1, heading, 'price') * around(0.3, heading, from);
  const price =
    level *
    1.06 ** years *
    (1 + 0.1 * Math.sin(years * 1.7)) *
    around(0.12, heading, to, 'level') *
    around(0.03, from, to, month);
  return [kg * price, kg];
}

export class FictionalTrade {
  /** Tests may revise the figures of a period: each flow is changed, or dropped. */
  readonly revisions = new Map<string, (flow: Flow) => Flow | undefined>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get latestMonth(): string {
    return addMonths(new Date(this.#clock.now()).toISOString().slice(0, 7), -2);
  }

  /** One country is always a year late, so that the sample has a gap to show. */
  isPublished(reporter: string, period: string): boolean {
    const last = isMonth(period) ? period : addMonths(`${period}-12`, 2);
    return addMonths(last, reporter === 'VN' ? 12 : 0) <= this.latestMonth;
  }

  /** As this country reports it, in whole numbers. A year is the sum of its months. */
  flows(reporter: string, flow: string, period: string, code: string): Flow[] {
    if (!this.isPublished(reporter, period)) return [];
    const months = monthsOfAll([period]);
    const share = shareOfHeading(code);
    return FICTIONAL_COUNTRIES.flatMap((partner) => {
      const [from, to] = flow === 'import' ? [partner, reporter] : [reporter, partner];
      const sum = { partner, usd: 0, kg: 0 };
      for (const heading of headingsOf(code)) {
        for (const month of months) {
          const [usd, kg] = shipped(heading, from, to, month);
          sum.usd += Math.round(usd * share * (flow === 'import' ? FREIGHT : 1));
          sum.kg += Math.round(kg * share);
        }
      }
      const revise = this.revisions.get(period);
      return (sum.kg > 0 && (revise ? revise(sum) : sum)) || [];
    });
  }
}

const PER_EURO = {
  ...{ USD: 1.1, GBP: 0.86, CNY: 7.7, JPY: 150, INR: 89, BRL: 5.7, CHF: 0.98, KRW: 1420, MXN: 20, IDR: 16_800 },
  ...{ CAD: 1.47, AUD: 1.62, THB: 38, MYR: 4.9, PLN: 4.4, SEK: 11, NOK: 11.2, ZAR: 19.5, TRY: 30, HKD: 8.6 },
};

/** Units per euro, or nothing for a currency that it lacks. */
export function fictionalRate(currency: string, month: string): number | undefined {
  const level = (PER_EURO as Partial<Record<string, number>>)[currency];
  const years = yearOf(month) + Number(month.slice(5)) / 12;
  return level && Number((level * (1 + 0.04 * Math.sin(years * 1.3 + draw(currency) * 6))).toPrecision(6));
}

export const fromDollars = (usd: number, currency: 'EUR' | 'GBP', month: string): number =>
  Math.round((usd * (fictionalRate(currency, month) ?? 1)) / (fictionalRate('USD', month) ?? 1));
