import { z } from 'zod';
import { jsonOf, optional, spanOf, UNKNOWN, valuesOf, type Connector } from './connector.ts';
import { decimalText } from './csv.ts';

const answerOf = <Data extends z.ZodType>(data: Data) => z.object({ success: z.literal(true), data });
const dated = z.object({ year: z.coerce.string().regex(/^\d{4}$/), monthNumber: z.coerce.string().regex(/^\d\d?$/) });
const monthOf = ({ year, monthNumber }: z.output<typeof dated>): string => `${year}-${monthNumber.padStart(2, '0')}`;
const amount = z.union([z.number(), decimalText]);
const name = z.string().nullable().default(null);

const tradeSchema = answerOf(
  z.object({
    list: z.array(
      dated.extend({
        coNcm: z.string().regex(/^\d{8}$/),
        ncm: name,
        country: name,
        state: z.string().optional(),
        metricFOB: amount,
        metricKG: amount.nullable().default(null),
      }),
    ),
  }),
);

export const comexstat: Connector = {
  layout: 'Comex Stat',
  isDetailed: true,
  // The range of months applies within each year, so one across a year's end silently gives nothing.
  isByYear: true,
  limits: () => ({ reporter: 1, flow: 1, period: 12, hs: 1 }),
  options: (flow) => ({ set: { flow } }),

  async availability(line) {
    const latest = await optional(
      line.ask({ path: '/general/dates/updated' }).then((answer) => jsonOf(line, answerOf(dated), answer)),
    );
    return latest ? { has: (_reporter, period) => period <= monthOf(latest.data) } : UNKNOWN;
  },

  async read(line, parts) {
    const { flow = '', hs = '' } = parts[0] ?? {};
    const [filter, code] =
      hs.length === 8 ? ['ncm', hs] : hs.length === 2 ? ['chapter', hs] : ['heading', hs.slice(0, 4)];
    const answer = await line.ask({
      path: '/general',
      query: { language: 'en' },
      body: {
        flow,
        monthDetail: true,
        period: spanOf(valuesOf(parts, 'period')),
        filters: [{ filter, values: [code] }],
        details: ['country', 'ncm'],
        metrics: ['metricFOB', 'metricKG'],
      },
    });
    return jsonOf(line, tradeSchema, answer).data.list.map(({ state, ...cells }) => ({
      reporter: 'BR',
      flow,
      period: monthOf(cells),
      // Its heading was asked for, so other subheadings come too.
      hs: cells.coNcm.startsWith(code) && !cells.coNcm.startsWith(hs) ? hs : cells.coNcm,
      cells: cells.coNcm.startsWith(hs) ? { ...cells, ...(state && { state }) } : undefined,
    }));
  },
};
