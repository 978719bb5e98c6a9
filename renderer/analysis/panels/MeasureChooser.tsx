import { Button } from '@blueprintjs/core';
import type { FieldRef } from '../../../contract/trade/field-refs.ts';
import { joinList } from '../../../presentation/filter/address-lists.ts';
import { MAX_ADDED, measuresIn } from '../../../presentation/panels/index.ts';
import { useParam } from '../../client/filter/index.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { useScope } from './context.ts';
import { FieldChecks } from './field-pickers.tsx';

export function MeasureChooser() {
  const { t, fields } = useScope();
  const [text, setText] = useParam('measures');
  const chosen = measuresIn(text);
  if (chosen.length === 0 && fields.offered('figure').length === 0) return null;
  const toggle = (ref: FieldRef, isChosen: boolean): void =>
    setText(
      (now) => joinList([...measuresIn(now).filter((one) => one !== ref), ...(isChosen ? [ref] : [])]) || undefined,
    );
  const list = (
    <div className="column-chooser" role="group" aria-label={t('views.figures.add')}>
      <FieldChecks
        use="figure"
        chosen={chosen}
        isDisabled={(isChosen) => !isChosen && chosen.length >= MAX_ADDED}
        onToggle={toggle}
      />
      <p className="muted">{t('views.figures.hint')}</p>
    </div>
  );
  return (
    <PopoverButton placement="bottom-end" content={() => list}>
      <Button
        size="small"
        variant="minimal"
        icon="add-column-right"
        endIcon="caret-down"
        text={t('views.figures.add')}
      />
    </PopoverButton>
  );
}
