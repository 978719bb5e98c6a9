import type { DuckDBValue } from '@duckdb/node-api';
import type { Change } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { keyOfCode } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { rankedSql, unrankedSql, type Aggregation } from './aggregate-sql.ts';
import { cellOf, textOf } from './cells.ts';
import { Gathering, type Aggregate } from './groups.ts';
import { findLeaders } from './leaders.ts';
import { aggregateWarm } from './warm-aggregate.ts';

const ranksOf = ({ rank_now, rank_before }: Record<string, DuckDBValue>): Change['ranks'] => ({
  current: rank_now === null ? null : Number(rank_now),
  previous: rank_before === null ? null : Number(rank_before),
});

/** Groups, ranks and windows in one statement, so that nothing can fall between the rows and the rest. */
async function aggregateBySql(reader: Reader, aggregation: Aggregation): Promise<Aggregate> {
  const { by, window, spans = [] } = aggregation;
  const sort = by.length > 0 ? aggregation.sort : undefined;
  const leaders = window && !aggregation.ranked ? await findLeaders(reader, aggregation, window.last) : undefined;
  const result = await reader.read(
    sort ? rankedSql(reader, aggregation, sort, leaders) : unrankedSql(reader, aggregation),
  );

  const gathering = new Gathering(spans);
  const names = result.columnNames();
  const rowAt = (index: number): Record<string, DuckDBValue> => {
    const row: Record<string, DuckDBValue> = {};
    names.forEach((name, column) => (row[name] = result.value(column, index)));
    return row;
  };
  const keysIn = (row: Record<string, DuckDBValue>): (string | null)[] =>
    by.map((_, index) =>
      `shown${index}` in row ? textOf(row[`shown${index}`]) : keyOfCode(Number(row[`key${index}`])),
    );
  await mapInSlices(Array(result.currentRowCount).keys(), (at) => {
    const row = rowAt(at);
    const sums =
      row.place === null ? gathering.rest : gathering.group(keysIn(row), 'rank_now' in row ? ranksOf(row) : undefined);
    gathering.add(sums, cellOf(row), Number(row.marks));
  });
  const first = result.currentRowCount > 0 ? rowAt(0) : {};
  const groupCount = leaders?.groupCount ?? (sort && Number(first.group_count ?? 0));
  return {
    ...gathering.result({ groupCount, restCount: Number(first.rest_count ?? 0) }),
    ...(aggregation.alongside && { alongside: result.getRowObjectsJS()[0] }),
  };
}

export const aggregate = async (reader: Reader, aggregation: Aggregation): Promise<Aggregate> =>
  (await aggregateWarm(reader, aggregation)) ?? aggregateBySql(reader, aggregation);
