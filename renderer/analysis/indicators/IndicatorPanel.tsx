import type { ReactNode } from 'react';
import type { Locale } from '../../../contract/core/messages.ts';
import { EXPLANATIONS, type Finding, type IndicatorName } from '../../../contract/analysis/indicators/index.ts';
import { indicatorWording } from '../../../contract/analysis/indicators/wording.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { useScope } from '../panels/context.ts';
import { IndicatorActions } from './IndicatorActions.tsx';
import type { Found, Indicator } from './use-indicator.ts';
import { Facts, WordedTable } from './WordedTable.tsx';

export const notesOf = ({ notes }: Finding, locale: Locale): string[] =>
  notes.map((note) => translateMessage(note, locale));

function remarksOn({ finding, question, table }: Found<IndicatorName>, locale: Locale): string {
  const counts = { shown: table.rows.length, rows: 'rowCount' in finding ? finding.rowCount : 0 };
  const cut = counts.rows > counts.shown ? [indicatorWording(question, locale)('firstRows', counts)] : [];
  return [...notesOf(finding, locale), ...cut].join(' ');
}

interface IndicatorPanelProps<Name extends IndicatorName> {
  indicator: Indicator<Name>;
  /** Without it, the indicator's own. */
  title?: string;
  hint?: string;
  controls?: ReactNode;
  className?: string;
  /** Takes the place of the main figures and the table. */
  children?: (found: Found<Name>) => ReactNode;
}

/** An indicator's figures and rows, with its formula, its export and its states. */
export function IndicatorPanel<Name extends IndicatorName>(props: IndicatorPanelProps<Name>) {
  const locale = useLocale();
  const { caption } = useScope();
  const {
    indicator,
    title = EXPLANATIONS[indicator.name].title[locale],
    hint,
    controls,
    className = '',
    children,
  } = props;
  const { answer, busy, failure, refetch } = indicator;
  const content = (): ReactNode => {
    if (failure) return <FailedState failure={failure} onRetry={refetch} />;
    if (!answer) return <LoadingState />;
    const { unavailable } = answer.finding;
    if (unavailable) return <p className="state muted">{translateMessage(unavailable, locale)}</p>;
    return children ? children(answer) : <FactsAndRows label={title} {...answer} />;
  };
  return (
    <Panel
      title={title}
      hint={hint}
      className={`indicator-panel ${className}`}
      busy={busy}
      footer={answer && !failure && remarksOn(answer, locale)}
      actions={
        <>
          {controls}
          <IndicatorActions indicator={indicator} subject={caption} />
        </>
      }
    >
      {content()}
    </Panel>
  );
}

export function FactsAndRows({
  label,
  facts,
  table,
}: Pick<Found<IndicatorName>, 'facts' | 'table'> & { label: string }) {
  return (
    <>
      <Facts facts={facts} />
      <div className="plain-table-scroll">
        <WordedTable label={label} table={table} />
      </div>
    </>
  );
}
