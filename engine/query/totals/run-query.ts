import { AppError } from '../../../contract/catalogue.ts';
import {
  querySchema,
  type Change,
  type Figures,
  type Filter,
  type Measure,
  type Query,
  type QueryInput,
  type QueryResult,
} from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { aggregate } from './aggregate.ts';
import { allCells, identityOf, type Aggregate } from './groups.ts';
import { comparedSpans, compareWithYearBefore, isOverTime, pairingOf } from './compare.ts';
import { coverageOf } from '../coverage/coverage.ts';
import { countedColumns, measureGroups, measuresAlongside } from './measures.ts';
import type { Reader } from '../gate/reader.ts';
import { aggregateSeries, isSeries } from './series.ts';
import { figuresOf, type Cell } from './tally.ts';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { fieldFiguresOf } from './field-figures.ts';
import { readerOfOnly } from '../counting/counting.ts';
import { narrowed as narrowedBy } from '../../../contract/analysis/indicators/reach.ts';
import { yearBefore } from '../../../contract/trade/periods.ts';
import { withoutTime } from '../fields/time-filter.ts';
import { sidesOf } from './sides.ts';

const MAX_NARROWING_KEYS = 1000;

function windowOf({ top, page }: Query): { first: number; last: number } {
  const first = (page?.offset ?? 0) + 1;
  return { first, last: Math.min(top ?? Number.MAX_SAFE_INTEGER, page ? first + page.limit - 1 : Infinity) };
}

/** A filter that holds at least the returned groups, so that costlier figures skip the others. */
function narrowedTo({ by, filter: { fiscalStart } }: Query, { groups, rest }: Aggregate): Filter {
  if (rest.length === 0 || groups.length > MAX_NARROWING_KEYS) return {};
  const keysAt = (index: number): (string | null)[] => [...new Set(groups.map(({ keys }) => keys[index] ?? null))];
  const include = Object.fromEntries(by.map((field, index) => [field === 'hs' ? 'hsExact' : field, keysAt(index)]));
  return { include, fiscalStart };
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
  const paired = presumed && pairingOf(reader, presumed, query);
  const spans = paired && comparedSpans(paired, query);
  const ranked = query.ranked && compare === 'samePeriod' && Boolean(paired?.overall.length) && !isOverTime(query);
  const needsRanked = query.sort.by === 'difference' || query.sort.by === 'effect';
  const addUp = isSeries(query) ? aggregateSeries : aggregate;
  const found = await addUp(reader, {
    ...query,
    filters: [filter],
    window,
    spans,
    ranked,
    sort: needsRanked && !ranked ? { by: 'amount', direction: 'desc' } : query.sort,
    alongside: measuresAlongside(reader, measuring),
    wanted: measuring.measures,
    counted: countedColumns(measuring),
  });
  const isEmpty = paired && found.groupCount === 0 && compare === 'previousYear';
  const pairing = isEmpty ? pairingOf(reader, await coverageOf(reader, filter), query) : paired;
  if (found.groups.length > maxRows) throw new AppError('tooManyGroups', { limit: maxRows });

  const narrowed = query.keywords ? {} : narrowedTo(query, found);
  const listed = found.groups.map(({ keys }) => keys);
  const before = compare === 'samePeriod' && !isOverTime(query) ? (pairing?.overall.map(yearBefore) ?? []) : [];
  const fieldsIn = (own: Filter) =>
    refs.length > 0 ? fieldFiguresOf(reader, { ...query, filter: own }, refs, listed) : undefined;
  const [sides, measured, comparison, ofFields, ofFieldsBefore] = await Promise.all([
    sidesOf(reader, query),
    measureGroups(reader, measuring, { found, narrowed }),
    pairing && compareWithYearBefore(reader, query, { pairing, found, narrowed }),
    fieldsIn(filter),
    before.length > 0 ? fieldsIn(narrowedBy(withoutTime(filter), { month: before })) : undefined,
  ]);
  type FieldsOf = (figures: NonNullable<typeof ofFields>) => Figures['measures'];
  const withFields = (change: Change | undefined, of: FieldsOf): Change | undefined =>
    change && ofFields && ofFieldsBefore
      ? {
          ...change,
          current: { ...change.current, measures: of(ofFields) },
          previous: { ...change.previous, measures: of(ofFieldsBefore) },
        }
      : change;
  const figuresWith = (cells: Cell[], measures: Figures['measures']): Figures => ({
    ...figuresOf(cells, query.priceBasis),
    ...(measures && { measures }),
  });
  const rows = await mapInSlices(found.groups, (group) => {
    const { keys, cells } = group;
    const change = withFields(comparison?.ofRow(group), ({ rows: byKeys }) => byKeys.get(identityOf(keys)));
    return {
      keys,
      figures: figuresWith(cells, ofFields?.rows.get(identityOf(keys))),
      ...(change && { change }),
      ...(sides && { sides: sides(keys) }),
      ...(measured.size > 0 && measured.get(identityOf(keys))),
    };
  });
  const hasOthers = found.rest.length > 0 || (ranked && Boolean(found.restBySpan[1]?.length));
  const totalChange = withFields(comparison?.total, ({ total }) => total);
  const othersChange = hasOthers && compare === 'samePeriod' && withFields(comparison?.others, ({ others }) => others);
  const result = {
    rows,
    others: hasOthers ? figuresWith(found.rest, ofFields?.others) : null,
    total: figuresWith(allCells(found), ofFields?.total),
    ...(totalChange && { totalChange }),
    ...(othersChange && { othersChange }),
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
  const changes = {
    ...(totalChange && { totalChange }),
    ...(query.compare === 'samePeriod' && alone?.change && { othersChange: alone.change }),
  };
  return { rows, others, total, ...changes, groupCount: rows.length };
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
