import { SOURCE_FACTS } from '../../contract/data/sources/index.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { codesUnder, fromDollars } from './fictional-trade.ts';
import { numbersOf } from './national-codes.ts';
import { json, NOT_FOUND, type Asked, type Reply, type Service, type Setting } from './service.ts';

type Row = Record<string, number | null>;

const idOf = (month: string): number => Number(month.replace('-', ''));

/** The least and the most that the filter allows of a column. */
function boundsOf(filter: string, column: string): [number, number] {
  const bound = (operators: string): string | undefined =>
    new RegExp(`${column} (?:${operators}) (\\d+)`).exec(filter)?.[1];
  return [Number(bound('ge|eq') ?? 0), Number(bound('le|eq') ?? Infinity)];
}

export function hmrc({ url, trade, recorded, limits }: Setting): Service {
  const kept = recorded?.(/ots_/).flatMap((text) => (JSON.parse(text) as { value: Row[] }).value);
  const published = (): string[] => monthsBetween('2000-01', trade.latestMonth);

  function madeUp([low, high]: number[], [from = 0, to = 0]: number[]): Row[] {
    const numbers = numbersOf('HMRC');
    const digits = 8 - Math.round(Math.log10(Number(high) - Number(low) + 1));
    const months = published().filter((month) => idOf(month) >= from && idOf(month) <= to);
    return codesUnder(String(low).padStart(8, '0').slice(0, Math.max(2, digits)), 8).flatMap((hs) =>
      months.flatMap((month) =>
        ['import', 'export'].flatMap((flow, at) =>
          trade.flows('GB', flow, month, hs).map(({ partner, usd, kg }) => ({
            ...{
              MonthId: idOf(month),
              SuppressionIndex: 0,
              CommodityId: Number(hs),
              CountryId: Number(numbers.get(partner)),
            },
            FlowTypeId: at + (SOURCE_FACTS.comext.reporters?.includes(partner) ? 1 : 3),
            ...{ Value: fromDollars(usd, 'GBP', month), NetMass: kg },
          })),
        ),
      ),
    );
  }

  function page({ path, query }: Asked, rows: Row[]): Reply {
    const skip = Number(query.get('$skip') ?? 0);
    const end = skip + limits.hmrcPageRows;
    const next = [...query].flatMap(([name, value]) =>
      name === '$skip' ? [] : `${name}=${encodeURIComponent(value)}`,
    );
    return json({
      '@odata.context': `${url}/$metadata#${path.slice(1)}`,
      value: rows.slice(skip, end),
      ...(end < rows.length && { '@odata.nextLink': `${url}${path}?${[...next, `$skip=${end}`].join('&')}` }),
    });
  }

  return (asked) => {
    if (asked.path === '/Date') {
      const ids = new Set(kept ? kept.map(({ MonthId }) => Number(MonthId)) : published().map(idOf));
      return page(
        asked,
        [...ids].map((MonthId) => ({ MonthId })),
      );
    }
    if (asked.path !== '/OTS') return NOT_FOUND;
    if (asked.query.has('$orderby')) return { status: 403 };
    const filter = asked.query.get('$apply') ?? asked.query.get('$filter') ?? '';
    const bounds = { CommodityId: boundsOf(filter, 'CommodityId'), MonthId: boundsOf(filter, 'MonthId') };
    const isWithin = (row: Row): boolean =>
      Object.entries(bounds).every(
        ([column, [least, most]]) => Number(row[column]) >= least && Number(row[column]) <= most,
      );
    return page(asked, (kept ?? madeUp(bounds.CommodityId, bounds.MonthId)).filter(isWithin));
  };
}
