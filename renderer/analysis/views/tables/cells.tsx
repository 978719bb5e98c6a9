import { Icon } from '@blueprintjs/core';
import type { CustomCellRendererProps } from 'ag-grid-react';
import { useTranslation } from 'react-i18next';
import type { FieldRef, Grouping } from '../../../../contract/trade/field-refs.ts';
import type { Filter } from '../../../../contract/trade/query.ts';
import type { Metric } from '../../../../presentation/panels/index.ts';
import { narrowToGroup, useViewAddress } from '../../../client/filter/index.ts';
import { AppLink } from '../../../client/navigation.tsx';
import { LowCoverageMark, MixedMark, SignedMark } from '../../panels/index.ts';
import type { TableRow } from './rows.ts';

type CellProps<Value> = CustomCellRendererProps<TableRow, Value>;

export function CompanyCell({ data, value, field, place }: CellProps<string> & { field: Grouping; place: number }) {
  const addressOf = useViewAddress();
  const name = data?.keys[place];
  if (!name) return value;
  return (
    <AppLink to={addressOf('company', { params: { name, as: field } })} tabIndex={-1}>
      {value}
    </AppLink>
  );
}

export function ShareCell({ value, valueFormatted, data, largest }: CellProps<number> & { largest: number }) {
  const width = `${Math.min(Math.max((value ?? 0) / largest, 0), 1) * 100}%`;
  return (
    <span className="share">
      <span className="share-track">{data?.kind === 'group' && <span style={{ width }} />}</span>
      {valueFormatted}
    </span>
  );
}

export function SignedCell({ value, valueFormatted, data }: CellProps<number>) {
  return (data?.change ?? value !== null) && <SignedMark text={valueFormatted ?? ''} isNew={value === Infinity} />;
}

export function CoveredCell({ data, valueFormatted, isWeak }: CellProps<number> & Pick<Metric, 'isWeak'>) {
  return (
    <>
      {isWeak(data?.figures) && <LowCoverageMark />}
      {valueFormatted}
    </>
  );
}

export function FieldCell(props: CellProps<number> & Pick<Metric, 'isWeak'> & { name: FieldRef }) {
  return props.data?.figures.measures?.[props.name]?.mixed ? <MixedMark /> : <CoveredCell {...props} />;
}

export function RecordsCell({
  data,
  valueFormatted,
  filter,
  by,
}: CellProps<number> & { filter: Filter; by: Grouping[] }) {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  if (!data || data.kind === 'others') return <span className="records-link">{valueFormatted}</span>;
  const own = data.kind === 'total' ? filter : narrowToGroup(filter, by, data.keys);
  return (
    <AppLink
      className="records-link"
      to={addressOf('records', { filter: own })}
      title={t('views.showRecords')}
      tabIndex={-1}
    >
      {valueFormatted}
      <Icon icon="th" size={12} />
    </AppLink>
  );
}
