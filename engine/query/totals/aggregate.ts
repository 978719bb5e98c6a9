import type { DuckDBValue } from '@duckdb/node-api';
import type { Change } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { keyOfCode } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { rankedSql, unrankedSql, type Aggregation } from './aggregate-sql.ts';
import { cellOf, textOf } from './cells.ts';
import { findLeaders } from './leaders.ts';
import type { Cell } from './tally.ts';

export interface Sums {
  cells: Cell[];
  /** For each of the `spans`. */
  bySpan: Cell[][];
}

export type Group = Sums & { keys: (string | null)[]; ranks?: Change['ranks'] };

export interface Aggregate {
  groups: Group[];
  /** Without a `sort`: also the groups that have records in a span alone. */
  withSpans: Group[];
  rest: Cell[];
  restBySpan: Cell[][];
  /** Of all groups and the rest together. */
  bySpan: Cell[][];
  groupCount: number;
  /** With a `sort`: how many of them are the rest of a total. */
  restCount: number;
  /** The columns asked for as `alongside`, among others. */
  alongside?: Record<string, unknown>;
}

const ranksOf = ({ rank_now, rank_before }: Record<string, DuckDBValue>): Change['ranks'] => ({
  current: rank_now === null ? null : Number(rank_now),
  previous: rank_before === null ? null : Number(rank_before),
});

/** Groups, ranks and windows in one statement, so that nothing can fall between the rows and the rest. */
export async function aggregate(reader: Reader, aggregation: Aggregation): Promise<Aggregate> {
  const { by, window, spans = [] } = aggregation;
  const sort = by.length > 0 ? aggregation.sort : undefined;
  const leaders = window && !aggregation.ranked ? await findLeaders(reader, aggregation, window.last) : undefined;
  const result = await reader.read(
    sort ? rankedSql(reader, aggregation, sort, leaders) : unrankedSql(reader, aggregation),
  );

  const noSums = (): Sums => ({ cells: [], bySpan: spans.map(() => []) });
  const groups = new Map<string, Group>();
  const [rest, all] = [noSums(), noSums()];
  const names = result.columnNames();
  const rowAt = (index: number): Record<string, DuckDBValue> => {
    const row: Record<string, DuckDBValue> = {};
    names.forEach((name, column) => (row[name] = result.value(column, index)));
    return row;
  };
  const first = result.currentRowCount > 0 ? rowAt(0) : {};
  await mapInSlices(Array(result.currentRowCount).keys(), (at) => {
    const row = rowAt(at);
    let sums = rest;
    if (row.place !== null) {
      const keys = by.map((_, index) =>
        `shown${index}` in row ? textOf(row[`shown${index}`]) : keyOfCode(Number(row[`key${index}`])),
      );
      const identity = identityOf(keys);
      const group = groups.get(identity) ?? { keys, ...noSums(), ...('rank_now' in row && { ranks: ranksOf(row) }) };
      groups.set(identity, group);
      sums = group;
    }
    const cell = cellOf(row);
    const marks = Number(row.marks);
    if (marks & 1) sums.cells.push(cell);
    for (const { bySpan } of [sums, all]) bySpan.forEach((own, index) => marks & (2 << index) && own.push(cell));
  });
  const selected = [...groups.values()].filter(({ cells, ranks }) => cells.length > 0 || ranks);
  const groupCount = leaders?.groupCount ?? Number(first.group_count ?? selected.length);
  return {
    groups: selected,
    withSpans: [...groups.values()],
    rest: rest.cells,
    restBySpan: rest.bySpan,
    bySpan: all.bySpan,
    groupCount,
    restCount: Number(first.rest_count ?? 0),
    ...(aggregation.alongside && { alongside: result.getRowObjectsJS()[0] }),
  };
}

export function allCells({ groups, rest }: Aggregate): Cell[] {
  return [...groups.flatMap(({ cells }) => cells), ...rest];
}

export const identityOf = (keys: (string | null)[]): string => JSON.stringify(keys);
