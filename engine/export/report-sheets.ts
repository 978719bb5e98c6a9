import { formatValue } from '../../contract/analysis/indicators/table.ts';
import type { Report, ReportRequest, ReportSection } from '../../contract/analysis/report/index.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { runQuery, type Reader } from '../query/index.ts';
import { writeReport, type ReportOptions } from '../report/index.ts';
import { aboutSheet } from './about-sheet.ts';
import { linesOf } from './cell-text.ts';
import { sheetOfRows, type Prepared, type Sheet, type SheetChart } from './sheet.ts';
import { wordedSheet } from './worded-sheet.ts';
import { wordingIn } from './wording.ts';

function chartOf({ title, table, chart }: ReportSection, language: Locale): SheetChart[] {
  if (!table || !chart) return [];
  const column = table.columns.findIndex(({ name }) => name === chart.column);
  const points = table.rows.slice(0, chart.rows).map(({ cells }): SheetChart['points'][number] => {
    const value = cells[column];
    return [String(cells[0] ?? ''), typeof value === 'number' ? value : null];
  });
  const [categoryTitle = '', valueTitle = ''] = [0, column].map((index) => table.columns[index]?.header);
  return [{ type: chart.type, title, language, source: title, column, categoryTitle, valueTitle, points }];
}

const LINE_WIDTH = 64;
function summarySheet(reader: Reader, report: Report, language: Locale): Sheet {
  const say = wordingIn(language);
  const { title, subject, fictional, facts, sections } = report;
  const under = (heading: string, sentences: string[]) =>
    sentences
      .flatMap((sentence) => linesOf(sentence, LINE_WIDTH))
      .map((line, index) => [index === 0 ? heading : null, line]);
  const sheet = sheetOfRows(
    reader,
    say('summary'),
    [
      { name: 'topic', header: say('summary'), kind: 'text', width: 21 },
      { name: 'finding', header: title, kind: 'text', width: LINE_WIDTH },
    ],
    [
      ...under(say('note'), fictional ? [fictional] : []),
      ...under(say('filter'), subject),
      ...facts.map(({ label, kind, value }) => [label, formatValue(value, kind)]),
      ...sections.flatMap((section) => [[null, null], ...under(section.title, section.sentences)]),
    ],
  );
  return { ...sheet, charts: sections.flatMap((section) => chartOf(section, language)) };
}

/** A summary whose charts read the sheets after it, one for each section. */
export async function reportSheets(reader: Reader, request: ReportRequest, options: ReportOptions): Promise<Prepared> {
  const { language, ...scope } = request;
  const report = await writeReport(reader, request, options);
  const { total } = await runQuery(reader, scope);
  const further: Sheet[] = [];
  for (const { title, table } of report.sections) if (table) further.push(wordedSheet(reader, title, table));
  further.push(await aboutSheet(reader, { ...options, ...request, total }));
  return { main: summarySheet(reader, report, language), further, records: total.records };
}
