import { companyOf, concentrationBand, MEASURE_KINDS, ofGroup } from '../../contract/analysis/indicators/present.ts';
import { formatValue, tableOf, type ColumnOf } from '../../contract/analysis/indicators/table.ts';
import type { ReportSection } from '../../contract/analysis/report/index.ts';
import { isRest, type Dimension } from '../../contract/trade/fields.ts';
import { amountOf, shareOf } from '../../contract/trade/figures.ts';
import { FIELD_LABELS, NOT_STATED, OTHERS } from '../../contract/trade/labels.ts';
import type { Figures, Filter } from '../../contract/trade/query.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import { runIndicator } from '../indicators/index.ts';
import { runQuery } from '../query/index.ts';
import { sentences, type Writing } from './context.ts';

const LISTED = 10;
const NAMED_IN_TEXT = 3;

interface Line {
  label: string;
  figures: Figures;
  key?: string | null;
  filter?: Filter;
}

/** The largest of a field, in a table that sums to its total. */
export async function rankingSection(
  { reader, scope, selection, whole, amount, locale, say, tell }: Writing,
  id: 'partners' | 'sellers' | 'buyers' | 'goods',
  by: Dimension,
): Promise<ReportSection | undefined> {
  if (!selection.stated[by]) return undefined;
  const { filter } = scope;
  const named = { ...filter, exclude: { ...filter.exclude, [by]: [...(filter.exclude?.[by] ?? []), null] } };
  const unnamedFilter = ofGroup(filter, by, null);
  const [ranked, concentration] = await Promise.all([
    runQuery(reader, { ...scope, filter: named, by: [by], top: LISTED, measures: by === 'hs' ? ['label'] : [] }),
    runIndicator(reader, 'concentration', { ...scope, by, limit: 1 }),
  ]);
  if (ranked.rows.length === 0 || (id === 'goods' && ranked.groupCount < 2)) return undefined;
  const hasUnnamed = ranked.total.records < whole.total.records;
  const unnamed = hasUnnamed && (await runQuery(reader, { ...scope, filter: unnamedFilter })).total;

  const leaders = ranked.rows.map(({ keys: [key = null], label, figures }): Line => {
    return { label: namedKey(by, key, label, locale), key, figures, filter: ofGroup(filter, by, key) };
  });
  const lines: Line[] = [
    ...leaders,
    ...(ranked.others ? [{ label: OTHERS[locale], figures: ranked.others }] : []),
    ...(unnamed ? [{ label: NOT_STATED[locale], figures: unnamed, filter: unnamedFilter }] : []),
    { label: tell('total'), figures: whole.total, filter },
  ];
  const shareIn = (figures: Figures): number | null => shareOf(figures, whole.total, amount);
  const prices: ColumnOf<Line>[] = [
    ['price', say('price'), 'price', ({ figures }) => figures.price],
    ['priceCoverage', say('coverage'), 'share', ({ figures }) => figures.priceCoverage],
  ];
  const namedCount = ranked.groupCount - (ranked.restCount ?? 0);
  const inText = leaders
    .filter(({ key }) => !ranked.restCount || !isRest(key))
    .slice(0, NAMED_IN_TEXT)
    .map(({ label, figures }) => tell('holding', { name: label, share: formatValue(shareIn(figures), 'share') }));
  const { hhi } = concentration;
  return {
    id,
    title: tell(id),
    sentences: sentences(
      namedCount > 0 &&
        tell(namedCount === 1 ? 'sole' : 'leaders', {
          count: formatValue(namedCount, 'count'),
          leaders: inText.join(tell('list')),
        }),
      hhi !== null && namedCount > 1 && tell(concentrationBand(hhi), { hhi: formatValue(hhi, 'count') }),
      unnamed && shareIn(unnamed) && tell('unnamed', { share: formatValue(shareIn(unnamed), 'share') }),
    ),
    table: tableOf(
      lines,
      [
        [by, FIELD_LABELS[by][locale], 'text', ({ label }) => label],
        ['amount', say(amount), MEASURE_KINDS[amount], ({ figures }) => amountOf(figures, amount)],
        ['share', say('share'), 'share', ({ figures }) => shareIn(figures)],
        ...(whole.total.price === null ? [] : prices),
      ],
      (line) => ({ records: { ...(line.filter && { amount: line.filter }) }, ...companyOf(by, line.key ?? null) }),
    ),
    chart: { type: 'bars', column: 'amount', rows: leaders.length },
  };
}
