import { AppError } from '../../contract/catalogue.ts';
import { MEASURE_KINDS } from '../../contract/analysis/indicators/present.ts';
import { inCurrency } from '../../contract/analysis/indicators/reach.ts';
import { formatValue, type Fact } from '../../contract/analysis/indicators/table.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import type { Report, ReportRequest } from '../../contract/analysis/report/index.ts';
import { rankingAmount, soleQuantity } from '../../contract/trade/figures.ts';
import { describeFilter, sourcesOf } from '../provenance/index.ts';
import { describeSelection, runQuery, type Reader } from '../query/index.ts';
import { changeSection } from './changes.ts';
import type { Writing } from './context.ts';
import { overTimeSections } from './over-time.ts';
import { rankingSection } from './rankings.ts';
import { sourcesSection } from './sources.ts';
import { reportWording } from './wording.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

export interface ReportOptions {
  now: number;
  fictional: boolean;
  /** The names of imported files are for staff and the local owner. */
  showFiles: boolean;
}

async function reportOn(
  { reader, scope, selection }: Pick<Writing, 'reader' | 'scope' | 'selection'>,
  request: ReportRequest,
  options: ReportOptions,
): Promise<Report> {
  const locale = request.language;
  const [whole, sources] = await Promise.all([
    runQuery(reader, { ...scope, compare: 'previousYear', measures: ['priceSpread', 'label'] }),
    sourcesOf(reader, scope.filter, options.showFiles),
  ]);
  const { total } = whole;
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

  const rankedGoods = rankingSection(writing, 'goods', selection.stated.hs ? 'hs' : 'product');
  const [goods, overTime, ...others] = await Promise.all([
    rankedGoods,
    overTimeSections(writing, rankedGoods.then(Boolean)),
    changeSection(writing),
    rankingSection(writing, 'partners', partnerFieldOf(writing.scope.filter)),
    rankingSection(writing, 'sellers', 'exporter'),
    rankingSection(writing, 'buyers', 'importer'),
  ]);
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
    sections: [...overTime, ...others, goods, sourcesSection(writing, sources)].filter(
      (section) => section !== undefined,
    ),
  };
}

export async function writeReport(reader: Reader, request: ReportRequest, options: ReportOptions): Promise<Report> {
  const { priceBasis, currency } = request;
  const filter = inCurrency(request);
  const selection = await describeSelection(reader, filter, options);
  if (selection.total.records === 0) throw new AppError('nothingToReport');
  return reportOn({ reader, scope: { filter, priceBasis, currency }, selection }, request, options);
}
