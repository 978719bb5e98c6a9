import { Button, Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { isFieldRef } from '../../../../contract/trade/field-refs.ts';
import { PopoverButton } from '../../../ui/PopoverButton.tsx';
import { FieldChecks, useScope } from '../../panels/index.ts';
import { builtInColumns, columnTitle, MAX_ADDED_COLUMNS, type ColumnChoices, type ShownColumn } from './columns.ts';

interface ColumnChooserProps {
  visible: ShownColumn[];
  choices: ColumnChoices;
  onChange: (choices: ColumnChoices) => void;
}

export function ColumnChooser({ visible, choices, onChange }: ColumnChooserProps) {
  const { t } = useTranslation();
  const scope = useScope();
  const list = (
    <div className="column-chooser" role="group" aria-label={t('records.columns')}>
      <div>
        {builtInColumns(scope).map((column) => (
          <Checkbox
            key={column}
            label={columnTitle(column, scope)}
            checked={visible.includes(column)}
            disabled={visible.length === 1 && visible.includes(column)}
            onChange={({ target }) => onChange({ ...choices, [column]: target.checked })}
          />
        ))}
      </div>
      <FieldChecks
        use="value"
        chosen={visible}
        isDisabled={(isChosen) =>
          isChosen ? visible.length === 1 : visible.filter(isFieldRef).length >= MAX_ADDED_COLUMNS
        }
        onToggle={(ref, isChosen) => onChange({ ...choices, [ref]: isChosen })}
      />
      <Button size="small" text={t('records.resetColumns')} onClick={() => onChange({})} />
    </div>
  );
  return (
    <PopoverButton placement="bottom-end" content={() => list}>
      <Button size="small" variant="minimal" icon="column-layout" endIcon="caret-down" text={t('records.columns')} />
    </PopoverButton>
  );
}
