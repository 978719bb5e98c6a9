import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { Report, ReportSection } from '../../../contract/analysis/report/index.ts';
import { formatDate } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { PinButton } from '../boards/index.ts';
import { Facts, WordedTable } from '../indicators/index.ts';
import { ReportChart } from './ReportChart.tsx';

/** The chart says it better, and the workbook has every row. */
const CHART_ONLY: ReportSection['id'][] = ['trend', 'prices', 'change'];

/** The foot of each printed page is out of the document's reach, and reads its text from this property. */
function useRunningFoot(text: string): void {
  useEffect(() => {
    const { style } = document.documentElement;
    style.setProperty('--report-foot', JSON.stringify(text));
    return () => void style.removeProperty('--report-foot');
  }, [text]);
}

/** The report as it is printed. */
export function Paper({ report, busy }: { report: Report; busy: boolean }) {
  const { t } = useTranslation();
  const space = useLocale() === 'zh' ? '' : ' ';
  const { title, subject, fictional, madeAt, facts, sections } = report;
  const made = t('report.made', { date: formatDate(madeAt) });
  useRunningFoot(fictional ? `${t('views.fictional')} · ${made}` : made);
  return (
    <article className="report-paper" aria-label={title} aria-busy={busy}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{subject.join(' · ')}</p>
        {fictional && <p className="report-fictional">{fictional}</p>}
        <Facts facts={facts} />
      </header>
      {sections.map(({ id, title: heading, sentences, chart, table }) => (
        <section key={id}>
          <div>
            <h3>{heading}</h3>
            <PinButton panel={id} title={heading} wide height={12} />
            <p>{sentences.join(space)}</p>
            {chart && table && <ReportChart title={heading} chart={chart} table={table} />}
          </div>
          {table && !CHART_ONLY.includes(id) && <WordedTable label={heading} table={table} />}
        </section>
      ))}
    </article>
  );
}
