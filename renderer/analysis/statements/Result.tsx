import { Button, MenuItem, Spinner } from '@blueprintjs/core';
import type { ColDef } from 'ag-grid-community';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { EXPORT_FORMATS, type ExportFormat } from '../../../contract/analysis/exports/index.ts';
import { cellText, holdsNumbers } from '../../../contract/analysis/statements/index.ts';
import { failureText } from '../../client/failure.ts';
import { formatNumber, MISSING } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';
import { Grid } from '../../ui/grid/Grid.tsx';
import { copyCells, widthForNumber, type Cell } from '../../ui/grid/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import type { Answer, Runs } from './runs.ts';

const MAX_TEXT_WIDTH = 420;
const ROWS_MEASURED = 200;

/** A year gets no comma, and a sum none of the noise in a double's last digits. */
const NUMBER = new Intl.NumberFormat('en', { useGrouping: 'min2', maximumSignificantDigits: 15 });

const cellOf = (value: unknown): Cell => (typeof value === 'number' ? value : cellText(value));

function shown(value: unknown): string {
  if (typeof value !== 'number') return cellText(value) ?? MISSING;
  return Math.abs(value) < 1e15 ? NUMBER.format(value) : String(value);
}

function columnsOf({ columns, rows }: Answer): ColDef<unknown[]>[] {
  return columns.map((name, place) => {
    const isNumber = holdsNumbers(rows, place);
    const measured = isNumber ? rows : rows.slice(0, ROWS_MEASURED);
    // A Chinese character is as wide as two letters.
    const widths = [`${name}  `, ...measured.map((row) => shown(row[place]))].map((text) =>
      widthForNumber(text.slice(0, 80).replace(/[\u2e80-\uffef]/g, '..')),
    );
    return {
      colId: String(place),
      headerName: name,
      headerTooltip: name,
      type: isNumber ? 'rightAligned' : undefined,
      initialWidth: Math.min(Math.max(...widths), MAX_TEXT_WIDTH),
      valueGetter: ({ data }) => cellOf(data?.[place] ?? null),
      valueFormatter: ({ value }) => shown(value),
      tooltipValueGetter: ({ data }) => cellText(data?.[place] ?? null),
      cellDataType: false,
      // A sort of the first rows alone would mislead.
      sortable: false,
    };
  });
}

function Rows({ answer }: { answer: Answer }) {
  const { t } = useTranslation();
  const columns = useMemo(() => columnsOf(answer), [answer]);
  return (
    <div className="records-body">
      <Grid<unknown[]>
        label={t('statements.result')}
        columnDefs={columns}
        rowData={answer.rows}
        tooltipShowMode="whenTruncated"
      />
    </div>
  );
}

export function Result({ runs: { work, answer, failure, save }, name }: { runs: Runs; name: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const saveAs = async ({ text }: Answer, format: ExportFormat): Promise<void> => {
    const file = await save(text, format, name || t('statements.title'));
    if (file) toast(t('statements.exported', { name: file.name, count: file.rows }));
  };

  function status(): string | undefined {
    if (work) return t(`statements.${work}`);
    if (!answer) return undefined;
    const [count, seconds] = [answer.rows.length, formatNumber(answer.milliseconds / 1000, 2)];
    return answer.isCut
      ? t('statements.cut', { rows: formatNumber(count), seconds })
      : t('statements.rows', { count, seconds });
  }

  function content(): ReactNode {
    if (failure)
      return (
        <pre role="alert" className="sql-failure">
          {failureText(failure, locale)}
        </pre>
      );
    // A new grid for each run, whose columns have widths of their own.
    if (answer?.rows.length) return <Rows key={answer.milliseconds} answer={answer} />;
    if (work) return <LoadingState />;
    const why = answer ? 'noRows' : 'notRun';
    return <EmptyState icon="th" title={t(`statements.${why}.title`)} description={t(`statements.${why}.advice`)} />;
  }

  const actions = answer && (
    <>
      {work && <Spinner size={16} aria-label={t('common.loading')} />}
      <Button
        size="small"
        variant="minimal"
        icon="duplicate"
        text={t('statements.copy')}
        onClick={() => copyCells([answer.columns, ...answer.rows.map((row) => row.map(cellOf))])}
      />
      <MenuButton size="small" icon="export" text={t('statements.export')} disabled={work !== undefined}>
        {EXPORT_FORMATS.map((format) => (
          <MenuItem key={format} text={t(`exports.formats.${format}`)} onClick={() => void saveAs(answer, format)} />
        ))}
      </MenuButton>
    </>
  );
  return (
    <Panel
      title={t('statements.result')}
      className="sql-result"
      hint={<span role="status">{status()}</span>}
      actions={actions}
      busy={work === 'running'}
    >
      {content()}
    </Panel>
  );
}
