import { SegmentedControl } from '@blueprintjs/core';

interface SwitcherProps<T extends string> {
  label: string;
  options: readonly T[];
  labelOf: (option: T) => string;
  value: T;
  onChange: (value: T) => void;
}

/** A choice among a few options. With only one there is nothing to choose, and it is not shown. */
export function Switcher<T extends string>({ label, options, labelOf, value, onChange }: SwitcherProps<T>) {
  if (options.length < 2) return null;
  return (
    <SegmentedControl
      className="switcher"
      size="small"
      aria-label={label}
      options={options.map((option) => ({ value: option, label: labelOf(option) }))}
      value={value}
      onValueChange={(chosen) => onChange(chosen as T)}
    />
  );
}
