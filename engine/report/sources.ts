import { messageText } from '../../contract/catalogue.ts';
import { formatValue, tableOf } from '../../contract/analysis/indicators/table.ts';
import type { ReportSection } from '../../contract/analysis/report/index.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import { monthsBetween, monthsOfAll } from '../../contract/trade/periods.ts';
import { creditLines, type Sources } from '../provenance/index.ts';
import { listOf, sentences, spanOf, type Writing } from './context.ts';

const FIELDS = ['partner', 'hs', 'product', 'exporter', 'importer', 'valueBasis'] as const;

export function sourcesSection(writing: Writing, { datasets, files }: Sources): ReportSection {
  const { reader, scope, selection, locale, say, tell } = writing;
  const { total, covered, stated, notes } = selection;
  const months = monthsOfAll(covered);
  const gaps = monthsBetween(months[0] ?? '', months.at(-1) ?? '').filter((month) => !months.includes(month));
  return {
    id: 'sources',
    title: tell('sources'),
    sentences: sentences(
      tell('datasets', { records: formatValue(total.records, 'count'), datasets: listOf(datasets, tell) }),
      ...creditLines(reader, datasets, locale),
      files.length > 0 && tell('files', { files: listOf(files, tell) }),
      covered.length > 0 && tell('covers', { span: spanOf(covered[0], covered.at(-1)) }),
      gaps.length > 0 && tell('gaps', { months: listOf(gaps, tell) }),
      !reader.entitlement.all && tell('boughtOnly'),
      scope.currency && tell('declaredOnly'),
      ...notes
        .filter(({ code }) => !scope.currency || code !== 'unconvertedLeftOut')
        .map((note) => messageText(note, locale)),
    ),
    table: tableOf(FIELDS, [
      ['field', tell('field'), 'text', (field) => FIELD_LABELS[field][locale]],
      ['stated', tell('stated'), 'count', (field) => stated[field] ?? 0],
      ['share', say('share'), 'share', (field) => (stated[field] ?? 0) / total.records],
    ]),
  };
}
