import { FETCH_LIMITS, type FetchFlow, type FetchSelection } from '../../../contract/data/sources/index.ts';
import { areaAtEnd, OTHER_ASIA, TAIWAN } from '../../../contract/trade/fields.ts';
import { monthSpan, yearOf } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { viewAddress } from '../../../presentation/filter/views.ts';

/** What the user wants statistics of, whichever source has them. */
export interface Wish {
  hs: string[];
  reporters: string[];
  flows: FetchFlow[];
  from?: string;
  to?: string;
}

type Keys = (string | null)[] | undefined;

const OTHER_SIDE = { import: 'export', export: 'import' } as const;
const LONGEST_CODE = 10;

const countriesIn = (keys: Keys): string[] =>
  [...new Set(keys?.map((key) => areaAtEnd(key ?? '')))]
    .filter((key) => /^[A-Z]{2}$/.test(key))
    .slice(0, FETCH_LIMITS.reporters);

function codesIn({ hsExact, hs6, hs4, hs, hs2 }: NonNullable<Filter['include']>): string[] {
  const keys = [hsExact, hs6, hs4, hs, hs2].find((some) => some?.length) ?? [];
  const codes = keys.flatMap((key) => /^(\d\d)+/.exec(key?.replace(/[.\s]/g, '') ?? '')?.[0] ?? []);
  return [...new Set(codes.map((code) => code.slice(0, LONGEST_CODE)))].slice(0, FETCH_LIMITS.codes);
}

/** A partner's trade is in that country's own statistics, the other way round. */
function marketOf(include: NonNullable<Filter['include']>): Pick<Wish, 'reporters' | 'flows'> {
  const flows = (['import', 'export'] as const).filter((flow) => include.flow?.includes(flow));
  const sides: [Keys, FetchFlow[]][] = [
    [include.reporter, flows],
    [include.destination, ['import']],
    [include.origin, ['export']],
    [include.partner, flows.map((flow) => OTHER_SIDE[flow])],
  ];
  const [keys, chosen] = sides.find(([some]) => countriesIn(some).length > 0) ?? [[], flows];
  return { reporters: countriesIn(keys), flows: chosen.length > 0 ? chosen : ['import'] };
}

export function wishOf({ include = {}, from, to }: Filter): Wish {
  const spans = [include.month, include.quarter, include.year].flatMap((keys) =>
    (keys ?? []).flatMap((key) => (key ? Object.values(monthSpan(key)) : [])),
  );
  spans.sort();
  return { hs: codesIn(include), ...marketOf(include), from: from ?? spans[0], to: to ?? spans.at(-1) };
}

export const filterOf = ({ hs, reporters, flows, from, to }: Wish): Filter => ({
  include: { hs, reporter: reporters, flow: flows },
  from,
  to,
});

/** What to look for among the products' names, where the filter has words and no code. */
export function wordsOf({ include = {}, words, keywords = [] }: Filter): string {
  return [words?.all, words?.phrase, words?.any, include.product?.[0], keywords[0]].find(Boolean) ?? '';
}

/** The countries view of what was fetched or, for every country's imports, the market finder. It keeps to the source's dataset, so that no second source is added to it. */
export function answerAddress(selection: FetchSelection, dataset: string | null): string {
  if (selection.source === 'ecb') return '/my-database/rates';
  const { yearly, from, to, reporters } = selection;
  const { include, ...span } = filterOf({
    ...selection,
    // Only Comtrade has Taiwan's own statistics.
    reporters: reporters.map((country) => (country === TAIWAN ? OTHER_ASIA : country)),
  });
  const years = { from: `${yearOf(from)}-01`, to: to && `${yearOf(to)}-12` };
  const ranksMarkets = reporters.length === 0 && selection.flows.includes('import');
  return viewAddress(ranksMarkets ? 'markets' : 'country', '', {
    filter: { include: { ...include, dataset: dataset ? [dataset] : [] }, ...(yearly ? years : span) },
    params: { side: reporters.length === 0 && !ranksMarkets ? 'reporter' : undefined },
  });
}
