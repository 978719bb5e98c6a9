import { useTranslation } from 'react-i18next';
import {
  formatValue,
  type Fact,
  type Kind,
  type Table,
  type TableRow,
  type Value,
} from '../../../contract/analysis/indicators/table.ts';
import { MIN_COVERAGE } from '../../../contract/trade/figures.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { LowCoverageMark } from '../panels/index.ts';
import './indicators.css';

/** Main figures in a row. A large one is shortened, and shows all its digits to a pointer. */
export function Facts({ facts }: { facts: Fact[] }) {
  const locale = useLocale();
  if (facts.length === 0) return null;
  return (
    <dl className="indicator-facts">
      {facts.map(({ label, kind, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd title={formatValue(value, kind)}>{formatValue(value, kind, locale)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Cell({ row, name, kind, value }: { row: TableRow; name: string; kind: Kind; value: Value | undefined }) {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  const text = formatValue(value, kind);
  const filter = row.records[name];
  if (name === 'priceCoverage' && typeof value === 'number' && value < MIN_COVERAGE)
    return (
      <>
        <LowCoverageMark />
        {text}
      </>
    );
  if (!filter) return text;
  return (
    <AppLink to={addressOf('records', { filter })} title={t('views.showRecords')}>
      {text}
    </AppLink>
  );
}

/** A short table whose figures lead to their records, and whose companies to their pages. */
export function WordedTable({ label, table: { columns, rows } }: { label: string; table: Table }) {
  const addressOf = useViewAddress();
  const classOf = (kind: Kind): string => (kind === 'text' ? 'words' : 'number');
  return (
    <table className="plain-table worded-table" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ name, header, kind }) => (
            <th key={name} scope="col" className={classOf(kind)}>
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place}>
            {columns.map(({ name, kind }, index) => (
              <td
                key={name}
                className={classOf(kind)}
                title={kind === 'text' ? formatValue(row.cells[index], kind) : undefined}
              >
                {index === 0 && row.company ? (
                  <AppLink to={addressOf('company', { params: row.company })}>{row.cells[0]}</AppLink>
                ) : (
                  <Cell row={row} name={name} kind={kind} value={row.cells[index]} />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
