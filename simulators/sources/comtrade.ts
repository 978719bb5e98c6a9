import { hash } from 'node:crypto';
import { isoCodes } from '../../engine/runtime/iso-countries.ts';
import { FICTIONAL_COUNTRIES, type Flow } from './fictional-trade.ts';
import { codeList } from './references.ts';
import { json, listOf, NOT_FOUND, takes, type Asked, type Reply, type Service, type Setting } from './service.ts';

type Row = Record<string, string | number | null>;

const NUMBERS: Record<string, number> = { US: 842, FR: 251, IN: 699, CH: 757, NO: 579, TW: 490 };
const EU = 97;
const CALLS: Record<string, string> = {
  'public preview': 'figures',
  'data get': 'figures',
  'public getDA': 'releases',
  'data getDa': 'releases',
};
const FILTERS = [
  'reporterCode',
  'period',
  'cmdCode',
  'flowCode',
  'partnerCode',
  'partner2Code',
  'customsCode',
  'motCode',
];

const numberOf = (country: string): number => NUMBERS[country] ?? Number(isoCodes.alpha2ToNumeric(country));

function countryOf(number: string): string | undefined {
  const country =
    Object.keys(NUMBERS).find((own) => NUMBERS[own] === Number(number)) ?? isoCodes.numericToAlpha2(number);
  return country && numberOf(country) === Number(number) ? country : undefined;
}

const dashed = (period: string): string => period.replace(/^(\d{4})(?=\d)/, '$1-');
const refusal = (error: string): Reply => json({ error, details: null }, 400);
const answer = (data: object[]): Reply => json({ elapsedTime: '0.1 secs', count: data.length, data, error: '' });

export function comtrade({ trade, recorded, key, limits }: Setting): Service {
  const rowsIn = (names: RegExp): Row[] | undefined =>
    recorded?.(names).flatMap((text) => (JSON.parse(text) as { data: Row[] }).data);
  const kept = rowsIn(/ukraine|keyed_annual/);
  const keptReleases = rowsIn(/getDA/);
  let lastAt = -Infinity;

  const reportersOf = ({ query }: Asked): string[] =>
    query.get('reporterCode')
      ? listOf(query.get('reporterCode')).flatMap((number) => countryOf(number) ?? [])
      : FICTIONAL_COUNTRIES;

  function madeUp(reporter: string, period: string, cmdCode: string, flowCode: string): Row[] {
    const flows = trade.flows(reporter, flowCode === 'M' ? 'import' : 'export', dashed(period), cmdCode);
    const sum = (amount: 'usd' | 'kg'): number => flows.reduce((total, flow) => total + flow[amount], 0);
    const rowOf = (partnerCode: number, { usd, kg }: Omit<Flow, 'partner'>): Row => ({
      ...{
        typeCode: 'C',
        freqCode: period.length > 4 ? 'M' : 'A',
        period,
        reporterCode: numberOf(reporter),
        flowCode,
        partnerCode,
      },
      ...{
        partner2Code: 0,
        customsCode: 'C00',
        motCode: 0,
        cmdCode,
        cmdDesc: null,
        qtyUnitCode: 8,
        qty: kg,
        netWgt: kg,
      },
      classificationCode: period >= '2022' ? 'H6' : period >= '2017' ? 'H5' : 'H4',
      ...{ cifvalue: flowCode === 'M' ? usd : null, fobvalue: flowCode === 'M' ? null : usd, primaryValue: usd },
    });
    if (flows.length === 0) return [];
    const totals = [
      rowOf(0, { usd: sum('usd'), kg: sum('kg') }),
      ...flows.map((flow) => rowOf(numberOf(flow.partner), flow)),
    ];
    // Whoever does not filter them out gets breakdowns beside their totals.
    return [...totals, ...totals.map((row) => ({ ...row, motCode: 2100 }))];
  }

  function figures(asked: Asked, periods: string[], cap: number): Reply {
    const { query } = asked;
    const all =
      kept ??
      reportersOf(asked).flatMap((reporter) =>
        periods.flatMap((period) =>
          listOf(query.get('cmdCode')).flatMap((code) =>
            listOf(query.get('flowCode') ?? 'M,X').flatMap((flow) => madeUp(reporter, period, code, flow)),
          ),
        ),
      );
    const filters = FILTERS.map((name) => [name, listOf(query.get(name))] as const);
    const rows = all.filter((row) => filters.every(([name, values]) => takes(values, row[name])));
    return query.get('countOnly') === 'true'
      ? json({ count: rows.length, data: {}, error: '' })
      : answer(rows.slice(0, cap));
  }

  function releases(asked: Asked, periods: string[]): Reply {
    const release = (reporterCode: number, period: string): Row => ({
      ...{ reporterCode, period: Number(period), lastReleased: '2020-01-01T00:00:00' },
      datasetChecksum: parseInt(hash('md5', String(trade.revisions.get(dashed(period)))).slice(0, 7), 16),
    });
    const numbers = listOf(asked.query.get('reporterCode'));
    if (kept) {
      const known = new Map(
        kept.map((row) => [`${row.reporterCode}/${row.period}`, release(Number(row.reporterCode), String(row.period))]),
      );
      return answer(
        [...known.values(), ...(keptReleases ?? [])].filter(
          (row) => takes(numbers, row.reporterCode) && takes(periods, row.period),
        ),
      );
    }
    return answer(
      periods.flatMap((period) => [
        ...reportersOf(asked).flatMap((reporter) =>
          trade.isPublished(reporter, dashed(period)) ? [release(numberOf(reporter), period)] : [],
        ),
        ...(numbers.length === 0 && trade.isPublished('EU', dashed(period)) ? [release(EU, period)] : []),
      ]),
    );
  }

  return (asked) => {
    if (/^\/files\/v1\/app\/reference\/H[4-6]\.json$/.test(asked.path)) return codeList();
    const [, access, call, frequency, classification] =
      /^\/(public|data)\/v1\/(\w+)\/C\/([AM])\/(\w+)$/.exec(asked.path) ?? [];
    const kind = CALLS[`${access} ${call}`];
    if (!kind) return NOT_FOUND;
    if (performance.now() - lastAt < limits.spacingMs)
      return json({ statusCode: 429, message: 'Rate limit is exceeded. Try again in 1 seconds.' }, 429, {
        'retry-after': '1',
      });
    lastAt = performance.now();
    const isKeyed = access === 'data';
    const sent = asked.headers['ocp-apim-subscription-key'] ?? asked.query.get('subscription-key');
    if (isKeyed && (!sent || sent !== (key ?? sent)))
      return json({ statusCode: 401, message: 'Access denied due to invalid subscription key.' }, 401);
    if (isKeyed && limits.quota-- <= 0)
      return json({ statusCode: 403, message: 'Out of call volume quota.' }, 403, { 'retry-after': '7200' });
    if (classification !== 'HS') return json({ statusCode: 500, message: 'Internal server error' }, 500);
    const periods = listOf(asked.query.get('period'));
    if (periods.some(({ length }) => length !== (frequency === 'A' ? 4 : 6))) return refusal('Invalid period');
    if (kind === 'releases') return releases(asked, periods);
    if (!isKeyed && periods.length > 1) return refusal('Maximum number of periods for preview is 1');
    if (periods.length > 12) return refusal('Maximum number of periods is 12');
    return figures(asked, periods, isKeyed ? 100_000 : limits.previewRows);
  };
}
