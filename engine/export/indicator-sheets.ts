import { AppError, isMessageCode, messageText } from '../../contract/catalogue.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { ExportFormat } from '../../contract/analysis/exports/index.ts';
import {
  CRITERIA,
  EXPLANATIONS,
  parseQuestion,
  type IndicatorName,
  type Question,
  type Scope,
} from '../../contract/analysis/indicators/index.ts';
import { present } from '../../contract/analysis/indicators/present.ts';
import { reachOf } from '../../contract/analysis/indicators/reach.ts';
import { CRITERION_LABELS } from '../../contract/analysis/indicators/reasons.ts';
import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import { LIKE_GOODS_LABELS } from '../../contract/trade/like-goods.ts';
import { MAX_GROUPS } from '../../contract/trade/query.ts';
import { runIndicator } from '../indicators/index.ts';
import { creditLinesOf } from '../provenance/index.ts';
import { runQuery, type Reader } from '../query/index.ts';
import type { ReportOptions } from '../report/index.ts';
import { aboutSheet } from './about-sheet.ts';
import type { CellValue, Prepared } from './sheet.ts';
import { wordedSheet } from './worded-sheet.ts';
import { wordingIn } from './wording.ts';

export interface IndicatorContent {
  name: IndicatorName;
  question: Scope;
  language: Locale;
}

/** How the figures were made, so that a reader can make them again. */
function methodOf(name: IndicatorName, question: Question, language: Locale): CellValue[][] {
  const say = indicatorWording(question, language);
  const { title, formula, rules } = EXPLANATIONS[name];
  const weights =
    'weights' in question && CRITERIA.map((one) => `${CRITERION_LABELS[one][language]} ${question.weights[one]}`);
  return [
    [title[language], formula[language]],
    [say('note'), rules[language]],
    ...('like' in question ? [[say('likeGoods'), LIKE_GOODS_LABELS[question.like][language]]] : []),
    ...(weights ? [[say('weights'), weights.join('; ')]] : []),
  ];
}

export async function indicatorSheets(
  reader: Reader,
  { name, language, ...content }: IndicatorContent,
  options: ReportOptions & { format: ExportFormat },
): Promise<Prepared> {
  const question = parseQuestion(name, { ...content.question, limit: MAX_GROUPS });
  const finding = await runIndicator(reader, name, question);
  const { filter, unavailable, notes } = finding;
  // A download that fails costs nothing, and an empty one would.
  if (unavailable && isMessageCode(unavailable.code)) throw new AppError(unavailable.code, unavailable.params);
  const { facts, table } = present(name, question, finding, language);
  if ('rowCount' in finding && finding.rowCount > table.rows.length)
    throw new AppError('tooManyIndicatorRows', { limit: MAX_GROUPS });

  const say = wordingIn(language);
  const { priceBasis, currency } = question;
  const { total } = await runQuery(reader, { filter, priceBasis, currency });
  const isWorkbook = options.format === 'xlsx';
  const mark = options.fictional && !isWorkbook ? { header: say('dataNote'), text: say('fictional') } : undefined;
  const main = wordedSheet(reader, say('table'), table, mark);
  const credits = await creditLinesOf(reader, reachOf(name, filter), language);
  if (!isWorkbook) return { main, further: [], records: total.records, credits };

  const leading = [
    ...methodOf(name, question, language),
    ...facts.map(({ label, kind, value }) => [
      label,
      kind === 'share' || kind === 'growth' ? formatValue(value, kind) : (value ?? '–'),
    ]),
    ...notes.map((note) => [say('note'), messageText(note, language)]),
  ];
  const about = await aboutSheet(reader, {
    ...options,
    filter,
    priceBasis,
    currency,
    language,
    total,
    leading,
    credits,
  });
  return { main, further: [about], records: total.records };
}
