import { z } from 'zod';

export const TRADE_SOURCES = ['comtrade', 'comext', 'census', 'hmrc', 'comexstat'] as const;
export const tradeSourceSchema = z.enum(TRADE_SOURCES);
export type TradeSource = z.infer<typeof tradeSourceSchema>;

/** The ECB gives exchange rates, and no trade. */
export const SOURCES = [...TRADE_SOURCES, 'ecb'] as const;
export const sourceSchema = z.enum(SOURCES);
export type SourceId = z.infer<typeof sourceSchema>;

export const sourceFactsSchema = z.object({
  /** The countries whose own statistics it has. `null` is nearly all. */
  reporters: z.array(z.string()).nullable(),
  /** The first month that it has. */
  since: z.string(),
  /** Of its longest product codes. */
  digits: z.number(),
  currency: z.string(),
  /** Whether it has figures of whole years. The others give a year as its months. */
  hasYears: z.boolean(),
  key: z.enum(['none', 'optional', 'required']),
  /** Where to get a key. */
  keyUrl: z.string().nullable(),
  url: z.string(),
  /** Whether its records may be sold: freely, only under a licence, all but some, or nobody has confirmed it. */
  resale: z.enum(['open', 'licence', 'partly', 'unconfirmed']),
});
export type SourceFacts = z.infer<typeof sourceFactsSchema>;

const EU_MEMBERS = 'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK'.split(' ');
const PLAIN = { hasYears: false, key: 'none', keyUrl: null, digits: 8 } as const;

export const SOURCE_FACTS: Record<SourceId, SourceFacts> = {
  comtrade: {
    reporters: null,
    since: '1988-01',
    digits: 6,
    currency: 'USD',
    hasYears: true,
    key: 'optional',
    keyUrl: 'https://comtradedeveloper.un.org',
    url: 'https://comtradeplus.un.org',
    resale: 'licence',
  },
  comext: {
    ...PLAIN,
    reporters: EU_MEMBERS,
    since: '1988-01',
    currency: 'EUR',
    url: 'https://ec.europa.eu/eurostat/web/international-trade-in-goods',
    resale: 'partly',
  },
  census: {
    ...PLAIN,
    reporters: ['US'],
    since: '2010-01',
    digits: 10,
    currency: 'USD',
    key: 'required',
    keyUrl: 'https://api.census.gov/data/key_signup.html',
    url: 'https://www.census.gov/foreign-trade',
    resale: 'unconfirmed',
  },
  hmrc: {
    ...PLAIN,
    reporters: ['GB'],
    since: '2000-01',
    currency: 'GBP',
    url: 'https://www.uktradeinfo.com',
    resale: 'open',
  },
  comexstat: {
    ...PLAIN,
    reporters: ['BR'],
    since: '1997-01',
    currency: 'USD',
    url: 'https://comexstat.mdic.gov.br',
    resale: 'unconfirmed',
  },
  ecb: {
    ...PLAIN,
    reporters: [],
    since: '1999-01',
    digits: 0,
    currency: 'EUR',
    url: 'https://data.ecb.europa.eu',
    resale: 'unconfirmed',
  },
};

/** Those for which the ECB publishes a rate, or once did since the euro's first years. */
export const ECB_CURRENCIES = [
  ...'EUR AUD BGN BRL CAD CHF CNY CZK DKK GBP HKD HRK HUF IDR ILS INR'.split(' '),
  ...'ISK JPY KRW MXN MYR NOK NZD PHP PLN RON RUB SEK SGD THB TRY ZAR'.split(' '),
];
