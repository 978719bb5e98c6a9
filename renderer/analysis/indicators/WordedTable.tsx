import { useTranslation } from 'react-i18next';
import {
  formatBrief,
  formatValue,
  largestOf,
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

function Cell({
  row,
  name,
  text,
  title,
  value,
}: {
  title: string;
  row: TableRow;
  name: string;
  text: string;
  value: Value | undefined;
}) {
  const addressOf = useViewAddress();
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
    <AppLink to={addressOf('records', { filter })} title={title}>
      {text}
    </AppLink>
  );
}

/** A short table whose figures lead to their records, and whose companies to their pages. */
export function WordedTable({ label, table }: { label: string; table: Table }) {
  const { t } = useTranslation();
  const { columns, rows } = table;
  const largest = largestOf(table);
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
                title={formatValue(row.cells[index], kind)}
                data-figure={typeof row.cells[index] === 'number' ? row.cells[index] : undefined}
              >
                {index === 0 && row.company ? (
                  <AppLink to={addressOf('company', { params: row.company })}>{row.cells[0]}</AppLink>
                ) : (
                  <Cell
                    row={row}
                    name={name}
                    text={formatBrief(row.cells[index], kind, largest[index])}
                    title={`${formatValue(row.cells[index], kind)} · ${t('views.showRecords')}`}
                    value={row.cells[index]}
                  />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
