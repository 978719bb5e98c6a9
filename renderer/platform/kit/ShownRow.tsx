import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import {
  columnsIn,
  namingColumns,
  type Labels,
  type Resource,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useMay, useResourceRead } from './resource-calls.ts';
import { RowFacts } from './RowFacts.tsx';

interface ShownRowProps {
  resource: Resource;
  row: Row;
  labels: Labels;
  /** Takes the row as it is now, so that what was typed need not be typed again. */
  onUpdate?: (row: Row) => void;
}

/** Names the row that a dialog acts on, and says what has changed in it since the dialog opened. */
export function ShownRow({ resource, row, labels, onUpdate }: ShownRowProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const asked = useMay(resource)('query') ? { [resource.id]: row[resource.id] } : null;
  const { data: present, isFetching } = useResourceRead<Row>(resource, 'get', asked);
  const changed = columnsIn(resource, locale).filter(
    ([name, { live }]) => !live && JSON.stringify(present?.[name]) !== JSON.stringify(row[name]),
  );
  return (
    <div className="kit-shown">
      <RowFacts columns={namingColumns(resource, row, locale)} {...{ row, labels }} />
      {present && !isFetching && present.version !== row.version && (
        <Callout intent="warning" compact role="status">
          <p>{t('kit.changedSince')}</p>
          <RowFacts columns={changed} row={present} labels={labels} />
          {onUpdate && <Button size="small" text={t('kit.goOn')} onClick={() => onUpdate(present)} />}
        </Callout>
      )}
    </div>
  );
}
