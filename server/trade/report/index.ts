import { AppError } from '../../../contract/catalogue.ts';
import { MEASURE_KINDS } from '../../../contract/indicators/present.ts';
import { narrowed } from '../../../contract/indicators/reach.ts';
import { formatValue, type Fact } from '../../../contract/indicators/table.ts';
import { indicatorWording } from '../../../contract/indicators/wording.ts';
import type { Report, ReportRequest } from '../../../contract/report/index.ts';
import { rankingAmount, soleQuantity } from '../../../contract/trade/figures.ts';
import { describeFilter, sourcesOf } from '../provenance/index.ts';
import { describeSelection, runQuery, withCopyOf, withoutTime, type Reader } from '../query/index.ts';
import { changeSection } from './changes.ts';
import type { Writing } from './context.ts';
import { overTimeSections } from './over-time.ts';
import { rankingSection } from './rankings.ts';
import { sourcesSection } from './sources.ts';
import { reportWording } from './wording.ts';

export interface ReportOptions {
  now: number;
  fictional: boolean;
  /** The names of imported files are for staff and the local owner. */
  showFiles: boolean;
}

async function analyse(writing: Writing) {
  const rankedGoods = rankingSection(writing, 'goods', writing.selection.stated.hs ? 'hs' : 'product');
  const [goods, overTime, ...later] = await Promise.all([
    rankedGoods,
    overTimeSections(writing, rankedGoods.then(Boolean)),
    changeSection(writing),
    rankingSection(writing, 'partners', 'partner'),
    rankingSection(writing, 'sellers', 'exporter'),
    rankingSection(writing, 'buyers', 'importer'),
  ]);
  return { goods, others: [...overTime, ...later] };
}

export async function writeReport(reader: Reader, request: ReportRequest, options: ReportOptions): Promise<Report> {
  const { language: locale, priceBasis, currency } = request;
  const filter = currency ? narrowed(request.filter, { currency: [currency] }) : request.filter;
  const scope = { filter, priceBasis, currency };
  const [selection, whole, sources] = await Promise.all([
    describeSelection(reader, filter),
    runQuery(reader, { ...scope, compare: 'previousYear', measures: ['priceSpread', 'label'] }),
    sourcesOf(reader, filter, options.showFiles),
  ]);
  const { total } = whole;
  if (total.records === 0) throw new AppError('nothingToReport');

  const [say, tell] = [indicatorWording(scope, locale), reportWording(scope, locale)];
  const inWords: Writing['inWords'] = (figure, amount, signed) =>
    tell(amount, {
      figure: formatValue(figure, signed ? 'gain' : MEASURE_KINDS[amount], locale),
      declared: soleQuantity(total)?.unit ?? '',
    });
  const writing: Writing = {
    reader,
    scope,
    selection,
    whole,
    amount: rankingAmount(total),
    locale,
    say,
    tell,
    inWords,
  };

  // Growth looks before the filter's dates.
  const copied = { filter: withoutTime(filter), atLeast: total.records };
  const { goods, others } = await withCopyOf(reader, copied, (own) => analyse({ ...writing, reader: own }));
  const goodsName = goods ? undefined : whole.rows[0]?.label;
  const factOf = (measure: 'valueUsd' | 'weightKg' | 'price' | 'records'): Fact => ({
    label: say(measure),
    kind: MEASURE_KINDS[measure],
    value: total[measure],
  });
  const conditions = describeFilter(request.filter, locale);
  return {
    title: [tell('title'), goodsName].filter(Boolean).join(' · '),
    subject: conditions.length > 0 ? conditions : [tell('everything')],
    fictional: options.fictional ? tell('fictional') : null,
    madeAt: options.now,
    facts: [
      factOf('valueUsd'),
      factOf('weightKg'),
      factOf('price'),
      { label: say('coverage'), kind: 'share', value: total.priceCoverage },
      factOf('records'),
    ],
    sections: [...others, goods, sourcesSection(writing, sources)].filter((section) => section !== undefined),
  };
}
