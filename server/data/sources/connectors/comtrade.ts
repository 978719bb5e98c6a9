import { z } from 'zod';
import { isMonth } from '../../../../contract/trade/periods.ts';
import { inBatches } from '../../../../engine/db/index.ts';
import { isoCodes } from '../../../../engine/runtime/iso-countries.ts';
import {
  halves,
  hasCode,
  jsonOf,
  unexpected,
  UNKNOWN,
  valuesOf,
  type Connector,
  type Line,
  type Part,
  type Row,
} from './connector.ts';

const KEY = { header: 'Ocp-Apim-Subscription-Key' };
const CAPS = { preview: 500, keyed: 100_000 };
const OWN_NUMBERS: Record<string, number> = { US: 842, FR: 251, IN: 699, CH: 757, NO: 579, 'Other Asia, nes': 490 };
const FLOWS: Record<string, string> = { M: 'import', X: 'export' };
const PARTNER_NUMBERS = Array.from({ length: 900 }, (_, number) => number);

const numberOf = (reporter: string): number => OWN_NUMBERS[reporter] ?? Number(isoCodes.alpha2ToNumeric(reporter));

/** Groups such as the EU, and former states, are no reporters here: their members are. */
function reporterOf(number: number): string | undefined {
  const reporter =
    Object.keys(OWN_NUMBERS).find((own) => OWN_NUMBERS[own] === number) ?? isoCodes.numericToAlpha2(number);
  return reporter && numberOf(reporter) === number ? reporter : undefined;
}

const frequencyOf = ([period = '']: string[]): string => (isMonth(period) ? 'M' : 'A');
const listed = (periods: string[]): string => periods.join().replaceAll('-', '');
const periodSchema = z.coerce
  .string()
  .regex(/^\d{4}(\d\d)?$/)
  .transform((text) => text.replace(/^(\d{4})(?=\d)/, '$1-'));
const answerOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ count: z.number().optional(), data: z.array(item), error: z.literal('').nullish() });
const amount = z
  .number()
  .nullish()
  .transform((value) => value ?? null);

const releasesSchema = answerOf(
  z.object({
    reporterCode: z.number(),
    period: periodSchema,
    lastReleased: z.string().nullish(),
    datasetChecksum: z.union([z.number(), z.string()]).nullish(),
  }),
);

const tradeSchema = answerOf(
  z.object({
    period: periodSchema,
    reporterCode: z.number(),
    flowCode: z.string(),
    partnerCode: z.number(),
    partner2Code: z.number().nullish(),
    customsCode: z.string().nullish(),
    motCode: z.coerce.number().nullish(),
    classificationCode: z.string().nullable().default(null),
    cmdCode: z.string(),
    cmdDesc: z.string().nullable().default(null),
    qtyUnitCode: amount,
    qty: amount,
    netWgt: amount,
    cifvalue: amount,
    fobvalue: amount,
    primaryValue: z.number().nullable(),
  }),
);

async function releases(
  line: Line,
  reporters: string[],
  periods: string[],
): Promise<z.output<typeof releasesSchema>['data']> {
  const query = { reporterCode: reporters.map(numberOf).join() || undefined, period: listed(periods) };
  const path = `C/${frequencyOf(periods)}/HS`;
  // The public one spends no quota, but has at times refused everyone.
  const answer = await line.ask({ path: `/public/v1/getDA/${path}`, query }).catch((error: unknown) => {
    if (!line.hasKey || !hasCode(error, 'sourceRefused', 'sourceQuotaSpent')) throw error;
    return line.ask({ path: `/data/v1/getDa/${path}`, query, key: KEY });
  });
  const { data } = jsonOf(line, releasesSchema, answer);
  if (data.length !== CAPS.preview || periods.length === 1) return data;
  const found = [];
  for (const half of halves(periods)) found.push(...(await releases(line, reporters, half)));
  return found;
}

async function trade(line: Line, parts: Part[], partners?: number[]): Promise<Row[] | undefined> {
  const periods = valuesOf(parts, 'period');
  const answer = await line.ask({
    path: `/${line.hasKey ? 'data/v1/get' : 'public/v1/preview'}/C/${frequencyOf(periods)}/HS`,
    key: line.hasKey ? KEY : undefined,
    query: {
      reporterCode: valuesOf(parts, 'reporter').map(numberOf).join(),
      period: listed(periods),
      cmdCode: valuesOf(parts, 'hs').join(),
      flowCode: valuesOf(parts, 'flow')
        .map((flow) => (flow === 'import' ? 'M' : 'X'))
        .join(),
      partnerCode: partners?.join(),
      partner2Code: '0',
      customsCode: 'C00',
      motCode: '0',
      includeDesc: 'true',
    },
  });
  const { data, count = 0 } = jsonOf(line, tradeSchema, answer);
  if (data.length >= CAPS[line.hasKey ? 'keyed' : 'preview'] || count > data.length) return undefined;
  // Breakdowns repeat the trade of their totals.
  const totals = data.filter((row) => !row.partner2Code && !row.motCode && (row.customsCode ?? 'C00') === 'C00');
  if (totals.length === 0 && data.length > 0) throw unexpected(line, 'no totals');
  return totals.map(({ partner2Code: _second, customsCode: _customs, motCode: _transport, ...cells }) => ({
    reporter: reporterOf(cells.reporterCode) ?? '',
    flow: FLOWS[cells.flowCode] ?? '',
    period: cells.period,
    hs: cells.cmdCode,
    // A zero stands for a weight or a quantity that was not reported.
    cells: { ...cells, netWgt: cells.netWgt || null, qty: cells.qty || null },
  }));
}

async function byPartners(line: Line, parts: Part[], partners: number[]): Promise<Row[] | undefined> {
  const rows: Row[] = [];
  for (const some of inBatches(partners, Math.min(225, Math.ceil(partners.length / 2)))) {
    const whole = await line.keep(`${JSON.stringify(parts)} ${some.join()}`, () => trade(line, parts, some));
    const found = whole ?? (some.length > 1 ? await byPartners(line, parts, some) : undefined);
    if (!found) return undefined;
    rows.push(...found.filter(({ cells }) => some.includes(Number(cells?.partnerCode))));
  }
  return rows;
}

export const comtrade: Connector = {
  layout: 'UN Comtrade',
  isDetailed: false,
  limits: (hasKey) =>
    hasKey ? { reporter: 60, flow: 2, period: 12, hs: 20 } : { reporter: 6, flow: 2, period: 1, hs: 1 },
  reporterKey: (country) => (country === 'TW' ? 'Other Asia, nes' : numberOf(country) ? country : undefined),
  namesEachRow: true,
  needsLicence: () => true,

  async availability(line, reporters, periods) {
    const stamps = new Map<string, string>();
    const seen = new Set<string>();
    try {
      for (const alike of Map.groupBy(periods, isMonth).values()) {
        for (const some of inBatches(alike, 12)) {
          for (const release of await releases(line, reporters.length > 60 ? [] : reporters, some)) {
            const reporter = reporterOf(release.reporterCode);
            if (!reporter) continue;
            seen.add(reporter);
            stamps.set(
              `${reporter}/${release.period}`,
              [release.lastReleased, release.datasetChecksum].join(' ').trim(),
            );
          }
        }
      }
    } catch (error) {
      if (reporters.length > 0 && hasCode(error, 'sourceRefused') && error.params.status === 404) return UNKNOWN;
      throw error;
    }
    return {
      reporters: [...seen].sort(),
      has: (reporter, period) => stamps.has(`${reporter}/${period}`),
      stampOf: (reporter, period) => stamps.get(`${reporter}/${period}`),
    };
  },

  read: async (line, parts) =>
    (await trade(line, parts)) ?? (parts.length === 1 ? byPartners(line, parts, PARTNER_NUMBERS) : undefined),
};
