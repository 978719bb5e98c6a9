import { AppError } from '../../../contract/catalogue.ts';
import {
  querySchema,
  type Figures,
  type Filter,
  type Measure,
  type Query,
  type QueryInput,
  type QueryResult,
} from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { aggregate, allCells, identityOf, type Aggregate, type Group } from './aggregate.ts';
import { comparedSpans, compareWithYearBefore } from './compare.ts';
import { coverageOf } from '../coverage/coverage.ts';
import { measureGroups, measuresAlongside } from './measures.ts';
import type { Reader } from '../gate/reader.ts';
import { aggregateSeries, isSeries } from './series.ts';
import { figuresOf, type Cell } from './tally.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { fieldFiguresOf } from './field-figures.ts';
import type { Sides } from '../../../contract/trade/sides.ts';
import { readerOfOnly } from '../counting/counting.ts';
import { readersOfSides } from '../counting/sides.ts';

const MAX_NARROWING_KEYS = 1000;

function windowOf({ top, page }: Query): { first: number; last: number } {
  const first = (page?.offset ?? 0) + 1;
  return { first, last: Math.min(top ?? Number.MAX_SAFE_INTEGER, page ? first + page.limit - 1 : Infinity) };
}

/** A filter that holds at least the returned groups, so that costlier figures skip the others. */
function narrowedTo(by: Grouping[], { groups, rest }: Aggregate): Filter {
  if (rest.length === 0 || groups.length > MAX_NARROWING_KEYS) return {};
  const keysAt = (index: number): (string | null)[] => [...new Set(groups.map(({ keys }) => keys[index] ?? null))];
  return { include: Object.fromEntries(by.map((field, index) => [field === 'hs' ? 'hsExact' : field, keysAt(index)])) };
}

/** Who reported the value of each group, and of them all. */
async function sidesOf(reader: Reader, { filter, by, priceBasis, currency, keywords }: Query) {
  const readers = readersOfSides(reader, filter);
  if (!readers) return undefined;
  const valuesOf = async (own: Reader) => {
    const found = await aggregate(own, { filters: [filter], by, priceBasis, currency, keywords });
    const groups = new Map(found.groups.map(({ keys, cells }) => [identityOf(keys), cells]));
    return (keys?: Group['keys']): number | null =>
      figuresOf(keys ? (groups.get(identityOf(keys)) ?? []) : allCells(found), priceBasis).valueUsd;
  };
  const [filledIn, shipments, exporters] = await Promise.all([
    valuesOf(readers.filledIn),
    valuesOf(readers.shipments),
    valuesOf(readers.exporters),
  ]);
  return (keys?: Group['keys']): Sides => ({
    filledIn: filledIn(keys),
    shipments: shipments(keys),
    exporters: exporters(keys),
  });
}

async function runGrouping(
  reader: Reader,
  query: Query,
  maxRows: number,
): Promise<{ result: QueryResult; found: Aggregate }> {
  const { first, last } = windowOf(query);
  const window = { first, last: Math.min(last, first + maxRows) };
  const { filter, compare } = query;
  const refs = [...new Set(query.measures.filter(isFieldRef))];
  const measuring = {
    ...query,
    measures: query.measures.filter((measure): measure is Measure => !isFieldRef(measure)),
  };
  const presumed = compare && (await coverageOf(reader, filter, { hasRecords: true }));
  const spans = presumed && comparedSpans(presumed, query);
  const addUp = isSeries(query) ? aggregateSeries : aggregate;
  const found = await addUp(reader, {
    ...query,
    filters: [filter],
    window,
    spans,
    alongside: measuresAlongside(reader, measuring),
  });
  const coverage = presumed && found.groupCount === 0 ? await coverageOf(reader, filter) : presumed;
  if (found.groups.length > maxRows) throw new AppError('tooManyGroups', { limit: maxRows });

  const narrowed = query.keywords ? {} : narrowedTo(query.by, found);
  const [sides, measured, comparison, ofFields] = await Promise.all([
    sidesOf(reader, query),
    measureGroups(reader, measuring, { found, narrowed }),
    coverage && compareWithYearBefore(reader, query, { coverage, found, narrowed }),
    refs.length > 0
      ? fieldFiguresOf(
          reader,
          query,
          refs,
          found.groups.map(({ keys }) => keys),
        )
      : undefined,
  ]);
  const figuresWith = (cells: Cell[], measures: Figures['measures']): Figures => ({
    ...figuresOf(cells, query.priceBasis),
    ...(measures && { measures }),
  });
  const rows = await mapInSlices(found.groups, (group) => {
    const { keys, cells } = group;
    const change = comparison?.ofRow(group);
    return {
      keys,
      figures: figuresWith(cells, ofFields?.rows.get(identityOf(keys))),
      ...(change && { change }),
      ...(sides && { sides: sides(keys) }),
      ...measured.get(identityOf(keys)),
    };
  });
  const result = {
    rows,
    others: found.rest.length > 0 ? figuresWith(found.rest, ofFields?.others) : null,
    total: figuresWith(allCells(found), ofFields?.total),
    ...(comparison?.total && { totalChange: comparison.total }),
    ...(sides && { totalSides: sides() }),
    groupCount: found.groupCount,
    ...(found.restCount > 0 && { restCount: found.restCount }),
  };
  return { result, found };
}

/** The rows overlap, so the total is asked for apart, and every word has its row whatever `top` or `page` say. */
async function runByKeyword(reader: Reader, { top, page, ...query }: Query, maxRows: number): Promise<QueryResult> {
  const place = query.by.indexOf('description');
  const { keywords, ...whole } = query;
  const [worded, all] = await Promise.all([
    runGrouping(reader, query, maxRows),
    runGrouping(reader, { ...whole, by: [], measures: query.measures.filter(isFieldRef) }, maxRows),
  ]);
  const { total, totalChange } = all.result;
  const rows = worded.result.rows.filter(({ keys }) => keys[place] !== null);
  const wordless = worded.found.groups.flatMap(({ keys, cells }) => (keys[place] === null ? cells : []));
  const alone = query.by.length === 1 ? worded.result.rows.find(({ keys }) => keys[place] === null) : undefined;
  const others = alone?.figures ?? (wordless.length > 0 ? figuresOf(wordless, query.priceBasis) : null);
  return { rows, others, total, ...(totalChange && { totalChange }), groupCount: rows.length };
}

/** Each source has its rows in full, to be seen side by side. The total still counts their trade once. */
async function runBySource(reader: Reader, query: Query, maxRows: number): Promise<QueryResult> {
  const [apart, once] = await Promise.all([
    runGrouping(readerOfOnly(reader), query, maxRows),
    runGrouping(reader, { ...query, by: [], page: undefined, measures: query.measures.filter(isFieldRef) }, maxRows),
  ]);
  const { total, totalChange } = once.result;
  return { ...apart.result, total, totalChange };
}

/** The one query behind every view, export and command. Past `maxRows` it fails rather than cut the answer short. */
export async function runQuery(reader: Reader, input: QueryInput, maxRows = Infinity): Promise<QueryResult> {
  const { keywords, ...query } = querySchema.parse(input);
  if (keywords && query.by.includes('description')) return runByKeyword(reader, { ...query, keywords }, maxRows);
  if (query.by.includes('dataset') && reader.counting?.displaced && !reader.counting.byEnds)
    return runBySource(reader, query, maxRows);
  return (await runGrouping(reader, query, maxRows)).result;
}
