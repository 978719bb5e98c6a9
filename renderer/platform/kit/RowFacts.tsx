import { Fragment } from 'react';
import type { Field, Labels, Row } from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { CellText } from './CellText.tsx';

export function RowFacts({ columns, row, labels }: { columns: [string, Field][]; row: Row; labels: Labels }) {
  const locale = useLocale();
  return (
    columns.length > 0 && (
      <dl className="facts">
        {columns.map(([name, field]) => (
          <Fragment key={name}>
            <dt>{field.label[locale]}</dt>
            <dd>
              <CellText {...{ name, field, row, labels }} />
            </dd>
          </Fragment>
        ))}
      </dl>
    )
  );
}
