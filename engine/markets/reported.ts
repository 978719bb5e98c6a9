import { addMonths, isMonth, monthSpan, monthsOfAll, type MonthSpan } from '../../contract/trade/periods.ts';
import { areaAtEnd, type Flow } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { answeredPeriods, heldRecords, IS_SHIPMENT, sourcesBehind, type Reader } from '../query/index.ts';
import { sql } from '../sql/index.ts';
import { periodSql } from '../store/index.ts';

/** The latest year is the one that this share of the reporting countries have whole. */
const MOST = 2 / 3;

/** The twelve months that end so many years before a month. */
export const yearUpTo = (last: string, yearsBefore = 0): MonthSpan => ({
  from: addMonths(last, -12 * yearsBefore - 11),
  to: addMonths(last, -12 * yearsBefore),
});

/** The periods of which each country has statistics of some goods, by flow. */
export class Reported {
  readonly #periods = { import: new Map<string, Set<string>>(), export: new Map<string, Set<string>>() };

  add(flow: Flow, country: string, periods: Iterable<string>): void {
    this.#periods[flow].set(country, new Set([...(this.#periods[flow].get(country) ?? []), ...periods]));
  }

  countries(flow: Flow): string[] {
    return [...this.#periods[flow].keys()];
  }

  /** Those whose periods fill the year, with none reaching past it. */
  whole(flow: Flow, { from, to }: MonthSpan): Set<string> {
    const isInside = (period: string): boolean => monthSpan(period).from >= from && monthSpan(period).to <= to;
    const fill = (periods: Set<string>): boolean => new Set(monthsOfAll([...periods].filter(isInside))).size === 12;
    return new Set([...this.#periods[flow]].flatMap(([country, periods]) => (fill(periods) ? country : [])));
  }

  /** The last month of the latest year that most have whole. It is a December unless most report by month. */
  latestEnd(): string | undefined {
    const periods = Object.values(this.#periods).flatMap((byCountry) =>
      [...byCountry.values()].flatMap((own) => [...own]),
    );
    const ends = [...new Set([...new Set(periods)].map((period) => monthSpan(period).to))].sort().slice(-48);
    const counts = ends.map(
      (end) => this.whole('import', yearUpTo(end)).size + this.whole('export', yearUpTo(end)).size,
    );
    const most = Math.max(0, ...counts);
    return most > 0 ? ends.findLast((_, at) => (counts[at] ?? 0) >= MOST * most) : undefined;
  }
}

/** A month without trade has no record, so a source's answers, or a file of one country, also speak for other months. */
export async function reportedOf(reader: Reader, goods: Filter, last?: string): Promise<Reported> {
  const rows = await reader.rows<{ flow: Flow; reporter: string; dataset: string; source: string; periods: string[] }>(
    sql`SELECT flow, reporter, dataset, source, list(period) AS periods FROM (
      SELECT DISTINCT flow, reporter, dataset, import_id::VARCHAR || '/' || file_no::VARCHAR || '/' || dataset AS source, ${periodSql()} AS period
      FROM ${heldRecords(reader, goods)} WHERE NOT ${IS_SHIPMENT} AND reporter IS NOT NULL) GROUP BY ALL`,
  );
  const [sources, reported] = [await sourcesBehind(reader), new Reported()];
  for (const { flow, reporter, dataset, source, periods } of rows) {
    const { file, reach } = sources.get(source) ?? {};
    const fetched = reader.snapshot.fetched.find((own) => own.dataset === dataset);
    // What a source has answered for is more than a buyer holds.
    const answered =
      fetched && file?.askedCode && reader.entitlement.all
        ? answeredPeriods(fetched, { reporter, flow }, file.askedCode, goods)
        : undefined;
    const quiet = answered ?? (file?.soleReporter && reach ? [...reach.keys()].filter(isMonth) : []);
    const inRange = [...periods, ...quiet].filter((period) => !last || monthSpan(period).to <= last);
    reported.add(flow, areaAtEnd(reporter), inRange);
  }
  return reported;
}
