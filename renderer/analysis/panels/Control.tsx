import { Button, Checkbox, HTMLSelect, Icon } from '@blueprintjs/core';
import { use } from 'react';
import type { Checks, Chooser, Option } from '../../../presentation/panels/index.ts';
import { useParam, useParamsEdit } from '../../client/filter/index.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { ViewContext } from './context.ts';
import { MeasureChooser } from './MeasureChooser.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';

function CheckList({ label, options, chosen, param, toggled }: Checks) {
  const [, setText] = useParam(param);
  const list = (
    <div className="checks" role="group" aria-label={label}>
      {options.map(({ value, label: name }) => (
        <Checkbox
          key={value}
          label={name}
          checked={chosen.includes(value)}
          onChange={() => setText((now) => toggled(now, value))}
        />
      ))}
    </div>
  );
  return (
    <PopoverButton placement="bottom-end" content={() => list}>
      <Button size="small" variant="minimal" icon="comparison" endIcon="caret-down" text={label} />
    </PopoverButton>
  );
}

function Widget({ chooser }: { chooser: Chooser }) {
  const editParams = useParamsEdit();
  if (chooser.widget === 'measures') return <MeasureChooser />;
  if (chooser.widget === 'checks') return <CheckList {...chooser} />;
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
