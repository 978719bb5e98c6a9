import { yearOf } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { HS_REVISIONS, type RevisionBreak } from '../../../contract/trade/revisions.ts';
import { sql } from '../../sql/index.ts';
import { keyOfCode } from '../../store/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { keysOf, warmRecords } from '../warm/index.ts';
import { coverageOf } from './coverage.ts';

export type CodeLevel = 'hs4' | 'hs6' | 'hs';

/** A code belongs to a market. That one company or partner stopped trading it says nothing of the code. */
const marketOf = ({ include = {} }: Filter): Filter => ({
  include: { dataset: include.dataset, reporter: include.reporter, flow: include.flow },
});

async function yearsOfCodes(reader: Reader, filter: Filter, level: CodeLevel) {
  const columns = [keysOf(level), keysOf('month')];
  const warm = await warmRecords(reader, [filter], columns);
  if (!warm)
    return reader.rows<{ code: string; first: number; last: number }>(
      sql`SELECT ${groupingKey(level)} AS code, year(min(date))::INTEGER AS first, year(max(date))::INTEGER AS last
       FROM ${heldRecords(reader, filter)} GROUP BY ALL`,
    );
  return [...Map.groupBy(warm.distinct(columns), ({ values: [code] }) => code ?? '')].map(([code, periods]) => {
    const years = periods.map(({ values: [, period] }) => yearOf(keyOfCode(Number(period))));
    return { code, first: Math.min(...years), last: Math.max(...years) };
  });
}

/** The codes whose series begin or end at an HS revision, where the data covers the year on its other side. */
export async function revisionBreaks(
  reader: Reader,
  filter: Filter,
  level: CodeLevel,
  codes: string[],
): Promise<Map<string, RevisionBreak[]>> {
  const breaks = new Map<string, RevisionBreak[]>();
  if (codes.length === 0) return breaks;
  const { include } = marketOf(filter);
  // The prefix lets DuckDB skip row groups, and the level's own field keeps longer codes out.
  const seriesOf = (some: string[]): Filter => ({
    include: { ...include, hs: some, [level === 'hs' ? 'hsExact' : level]: some },
  });
  for (const { code, first, last } of await yearsOfCodes(reader, seriesOf(codes), level)) {
    const suspected = HS_REVISIONS.flatMap((revision): RevisionBreak[] => {
      if (first === revision) return [{ change: 'appears', revision }];
      return last === revision - 1 ? [{ change: 'vanishes', revision }] : [];
    });
    if (suspected.length === 0) continue;
    const { periods } = await coverageOf(reader, seriesOf([code]));
    const confirmed = suspected.filter(({ change, revision }) =>
      periods.some((period) => period.startsWith(String(change === 'appears' ? revision - 1 : revision))),
    );
    if (confirmed.length > 0) breaks.set(code, confirmed);
  }
  return breaks;
}
