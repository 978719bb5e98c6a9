import { Button, Checkbox, HTMLSelect, Icon } from '@blueprintjs/core';
import { use } from 'react';
import type { Chooser, Option } from '../../../presentation/panels/index.ts';
import { useParamsEdit } from '../../client/filter/index.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { ViewContext } from './context.ts';
import { MeasureChooser } from './MeasureChooser.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';

function Widget({ chooser }: { chooser: Chooser }) {
  const editParams = useParamsEdit();
  if (chooser.widget === 'measures') return <MeasureChooser />;
  if (chooser.widget === 'checks') {
    const list = chooser.options.map(({ value, label }) => (
      <Checkbox
        key={value}
        label={label}
        checked={chooser.chosen.includes(value)}
        onChange={() => editParams(chooser.paramsOf(value))}
      />
    ));
    return (
      <PopoverButton
        placement="bottom-end"
        content={() => (
          <div className="checks" role="group" aria-label={chooser.label}>
            {list}
          </div>
        )}
      >
        <Button size="small" variant="minimal" icon="comparison" endIcon="caret-down" text={chooser.label} />
      </PopoverButton>
    );
  }
  const { widget, label, options, value, paramsOf } = chooser;
  if (widget === 'switcher') {
    return (
      <Switcher
        label={label}
        options={options.map((option) => option.value)}
        labelOf={(one) => options.find((option) => option.value === one)?.label ?? one}
        value={value}
        onChange={(chosen) => editParams(paramsOf(chosen))}
      />
    );
  }
  return (
    <>
      {widget === 'step' && <Icon icon="arrow-right" size={12} />}
      <HTMLSelect
        minimal
        className="picker"
        aria-label={label}
        title={label}
        options={options}
        value={value}
        onChange={({ target }) => editParams(paramsOf(target.value))}
      />
    </>
  );
}

export function Control({ of }: { of: Pick<Option<unknown>, 'control'> }) {
  const scope = use(ViewContext);
  return scope && of.control?.(scope).map((chooser, place) => <Widget key={place} chooser={chooser} />);
}
