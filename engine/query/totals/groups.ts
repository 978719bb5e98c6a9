import type { Change, Group as Row, Measure } from '../../../contract/trade/query.ts';
import type { Cell } from './tally.ts';

export interface Sums {
  cells: Cell[];
  /** For each of the `spans`. */
  bySpan: Cell[][];
}

export type Group = Sums & {
  keys: (string | null)[];
  ranks?: Change['ranks'];
  measured?: Pick<Row, Measure>;
};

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
  /** Those of the `wanted` that the groups have as `measured`. */
  measures?: Measure[];
}

export const identityOf = (keys: (string | null)[]): string => JSON.stringify(keys);

export const allCells = ({ groups, rest }: Aggregate): Cell[] => [...groups.flatMap(({ cells }) => cells), ...rest];

/** Gathers cells into an aggregate. Groups keep the order in which they were first named. */
export class Gathering {
  readonly rest: Sums;
  readonly #spans: string[][];
  readonly #groups = new Map<string, Group>();
  readonly #bySpan: Cell[][];

  constructor(spans: string[][]) {
    this.#spans = spans;
    this.rest = this.#noSums();
    this.#bySpan = this.#noSums().bySpan;
  }

  group(keys: Group['keys'], ranks?: Change['ranks']): Group {
    const identity = identityOf(keys);
    const group = this.#groups.get(identity) ?? { keys, ...this.#noSums(), ...(ranks && { ranks }) };
    this.#groups.set(identity, group);
    return group;
  }

  /** The first bit of `marks` is for selected records, and there is a further one for each span. */
  add({ cells, bySpan }: Sums, cell: Cell, marks: number): void {
    if (marks & 1) cells.push(cell);
    for (let span = 0; span < bySpan.length; span++) {
      if (!(marks & (2 << span))) continue;
      bySpan[span]?.push(cell);
      this.#bySpan[span]?.push(cell);
    }
  }

  /** Without `groupCount`, no group was left to the rest. */
  result({ groupCount, restCount = 0 }: { groupCount?: number; restCount?: number }): Aggregate {
    const withSpans = [...this.#groups.values()];
    const groups = withSpans.filter(({ cells, ranks }) => cells.length > 0 || ranks);
    const { cells: rest, bySpan: restBySpan } = this.rest;
    return {
      groups,
      withSpans,
      rest,
      restBySpan,
      bySpan: this.#bySpan,
      groupCount: groupCount ?? groups.length,
      restCount,
    };
  }

  #noSums(): Sums {
    return { cells: [], bySpan: this.#spans.map(() => []) };
  }
}
