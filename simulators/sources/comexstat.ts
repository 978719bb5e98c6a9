import { z } from 'zod';
import { countryName } from '../../contract/trade/labels.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { codesUnder } from './fictional-trade.ts';
import { json, NOT_FOUND, type Reply, type Service, type Setting } from './service.ts';

type Row = Record<'coNcm' | 'year' | 'monthNumber', string>;

const requestSchema = z.object({
  flow: z.enum(['import', 'export']),
  period: z.object({ from: z.string(), to: z.string() }),
  filters: z.tuple([z.object({ filter: z.enum(['ncm', 'heading', 'chapter']), values: z.array(z.string()) })]),
});

const answer = (data: unknown): Reply =>
  json({ data, success: true, message: null, processo_info: null, language: 'en' });

export function comexstat({ trade, recorded }: Setting): Service {
  const dataIn = (names: RegExp): unknown[] | undefined =>
    recorded?.(names).map((text) => (JSON.parse(text) as { data: unknown }).data);
  const kept = dataIn(/general_import/)?.flatMap((data) => (data as { list: Row[] }).list);

  return ({ method, path, body }) => {
    const [year, monthNumber] = trade.latestMonth.split('-');
    if (path === '/general/dates/updated')
      return answer(dataIn(/dates_updated/)?.[0] ?? { updated: `${trade.latestMonth}-28`, year, monthNumber });
    if (path !== '/general' || method !== 'POST') return NOT_FOUND;
    const request = requestSchema.safeParse(JSON.parse(body)).data;
    if (!request) return json({ error: { code: 400, message: 'Parâmetros inválidos' } }, 400);
    const {
      flow,
      period,
      filters: [{ values }],
    } = request;
    // The range of months applies within each year.
    const months = monthsBetween(period.from, period.to).filter(
      (month) => month.slice(5) >= period.from.slice(5) && month.slice(5) <= period.to.slice(5),
    );
    const isAsked = (row: Row): boolean =>
      months.includes(`${row.year}-${row.monthNumber}`) && values.some((code) => row.coNcm.startsWith(code));
    if (kept) return answer({ list: flow === 'import' ? kept.filter(isAsked) : [] });
    const list = values
      .flatMap((code) => codesUnder(code, 8))
      .flatMap((coNcm) =>
        months.flatMap((month) =>
          trade.flows('BR', flow, month, coNcm).map(({ partner, usd, kg }) => ({
            ...{ coNcm, year: month.slice(0, 4), monthNumber: month.slice(5), country: countryName(partner, 'en') },
            ...{ metricFOB: String(usd), metricKG: String(kg) },
          })),
        ),
      );
    return answer({ list });
  };
}
