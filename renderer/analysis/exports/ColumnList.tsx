import { Button, Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { ExportLayout } from '../../../contract/analysis/exports/index.ts';
import type { FieldRef } from '../../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { RECORD_COLUMNS } from '../../../contract/trade/record.ts';
import { useLocale } from '../../client/i18n.ts';

interface ColumnListProps {
  columns: ExportLayout['columns'];
  /** The fields on offer beyond the built-in ones. */
  added: FieldRef[];
  onChange: (columns: ExportLayout['columns']) => void;
}

/** The chosen columns in their order, and under them the rest. */
export function ColumnList({ columns, added, onChange }: ColumnListProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  // An export adds the dates' precision by itself where it is needed.
  const rest = [...added, ...RECORD_COLUMNS].filter(
    (column) => column !== 'datePrecision' && !columns.includes(column),
  );
  return (
    <ol className="column-list" aria-label={t('exports.columns')}>
      {[...columns, ...rest].map((column, place) => {
        const name = fieldLabel(column, locale);
        const isChosen = place < columns.length;
        const others = columns.filter((other) => other !== column);
        const mover = (direction: 'up' | 'down', to: number) => (
          <Button
            size="small"
            variant="minimal"
            icon={`chevron-${direction}`}
            aria-label={t(`exports.move.${direction}`, { name })}
            disabled={to < 0 || to >= columns.length}
            onClick={() => onChange(others.toSpliced(to, 0, column))}
          />
        );
        return (
          <li key={column}>
            <Checkbox
              label={name}
              checked={isChosen}
              onChange={() => onChange(isChosen ? others : [...columns, column])}
            />
            {isChosen && mover('up', place - 1)}
            {isChosen && mover('down', place + 1)}
          </li>
        );
      })}
    </ol>
  );
}
