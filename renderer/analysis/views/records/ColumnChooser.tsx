import { Button, Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useLocale } from '../../../client/i18n.ts';
import { PopoverButton } from '../../../ui/PopoverButton.tsx';
import { useScopeUnits } from '../../panels/index.ts';
import { columnsInOrder, columnTitle, type ColumnChoices, type ShownColumn } from './columns.ts';

interface ColumnChooserProps {
  visible: ShownColumn[];
  choices: ColumnChoices;
  onChange: (choices: ColumnChoices) => void;
}

export function ColumnChooser({ visible, choices, onChange }: ColumnChooserProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const units = useScopeUnits();
  const list = (
    <div className="column-chooser" role="group" aria-label={t('records.columns')}>
      <div>
        {columnsInOrder(units).map((column) => (
          <Checkbox
            key={column}
            label={columnTitle(column, units, locale)}
            checked={visible.includes(column)}
            disabled={visible.length === 1 && visible.includes(column)}
            onChange={({ target }) => onChange({ ...choices, [column]: target.checked })}
          />
        ))}
      </div>
      <Button size="small" text={t('records.resetColumns')} onClick={() => onChange({})} />
    </div>
  );
  return (
    <PopoverButton placement="bottom-end" content={() => list}>
      <Button size="small" variant="minimal" icon="column-layout" endIcon="caret-down" text={t('records.columns')} />
    </PopoverButton>
  );
}
