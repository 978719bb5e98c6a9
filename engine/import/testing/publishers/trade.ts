import type { Random } from '../../../sample/random.ts';
import { between, shuffled } from './draws.ts';

export type Measure = 'value' | 'weight';
export type Flow = 'import' | 'export';

export interface Fact {
  partner: string;
  goods: string;
  flow: Flow;
  period: string;
  /** In whole units of the currency, and in kilograms. */
  value: number;
  weight: number;
}

export interface Trade {
  periods: string[];
  /** Country codes, and perhaps `RESIDUAL`. */
  partners: string[];
  /** HS codes, or only the empty text. */
  goods: string[];
  flows: Flow[];
  measures: Measure[];
  currency: string;
  facts: Fact[];
}

/** A partner that is no country and holds no other row. */
export const RESIDUAL = 'residual';
export const GOODS = ['080510', '080550', '080810', '080830'];
const COUNTRIES =
  'AR AU BE BR CA CH CL CN CO DE DK EG ES FR GB GR ID IN IT JP KE KR MA MX MY NG NL NO NZ PE PL PT SA SE TH TR US VN ZA';

function drawPeriods(random: Random): string[] {
  const [year, month, monthly] = [between(random, 2012, 2020), between(random, 1, 5), random.chance(0.25)];
  return Array.from({ length: between(random, 2, 5) }, (_, index) =>
    monthly ? `${year}-0${month + index}` : String(year + index),
  );
}

/** `typical` is the value of a middling fact. */
export function drawTrade(random: Random, typical: number): Trade {
  const periods = drawPeriods(random);
  const goods = random.chance(0.3) ? GOODS.slice(0, between(random, 2, 4)) : [''];
  const partners = shuffled(random, COUNTRIES.split(' ')).slice(0, between(random, 3, goods.length > 1 ? 5 : 12));
  if (random.chance(0.15)) partners.push(RESIDUAL);
  const flows: Flow[] = random.chance(0.35) ? ['import', 'export'] : [random.pick<Flow>(['import', 'export'])];
  const gaps = random.chance(0.2) ? 0.08 : 0;
  const price = 1.5 * random.factor(0.5);

  const facts = partners.flatMap((partner) => {
    const size = typical * random.factor(0.9) * (partner === RESIDUAL ? 0.2 : 1);
    return goods.flatMap((code) =>
      flows.flatMap((flow) => {
        const level = size * random.factor(0.4);
        return periods.map((period, index) => {
          const isEdge = index === 0 || index === periods.length - 1;
          const value = random.chance(gaps) && !(isEdge && partner === partners[0]) ? 0 : level * random.factor(0.2);
          return { partner, goods: code, flow, period, value, weight: value / price / random.factor(0.15) };
        });
      }),
    );
  });
  const measures: Measure[] = random.chance(0.4) ? shuffled<Measure>(random, ['value', 'weight']) : ['value'];
  const currency = random.pick(['USD', 'USD', 'USD', 'USD', 'USD', 'EUR', 'EUR', 'JPY', 'CHF']);
  return { periods, partners, goods, flows, measures, currency, facts };
}
