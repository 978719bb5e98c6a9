import { Button } from '@blueprintjs/core';
import { isFieldRef, type FieldRef } from '../../../contract/trade/field-refs.ts';
import { joinList, splitList } from '../../../presentation/filter/address-lists.ts';
import { useParam } from '../../client/filter/index.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { useScope } from './context.ts';
import { FieldChecks } from './field-pickers.tsx';
import type { Option } from '../../../presentation/panels/options.ts';

/** A query takes 24, and a view has measures of its own. */
const MAX_ADDED = 20;

const listedIn = (text: string | undefined): FieldRef[] =>
  [...new Set(splitList(text).filter(isFieldRef))].slice(0, MAX_ADDED);

function MeasureChooser() {
  const { t, fields } = useScope();
  const [text, setText] = useParam('measures');
  const chosen = listedIn(text);
  if (chosen.length === 0 && fields.offered('figure').length === 0) return null;
  const toggle = (ref: FieldRef, isChosen: boolean): void =>
    setText(
      (now) => joinList([...listedIn(now).filter((one) => one !== ref), ...(isChosen ? [ref] : [])]) || undefined,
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

/** The number fields and measures that a view's table has as further columns. */
export const measuresOption: Option<FieldRef[]> = {
  read: ({ params }) => listedIn(params.measures),
  pinned: ({ params }) => ({ measures: params.measures }),
  control: () => <MeasureChooser />,
};
