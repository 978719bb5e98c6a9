import { HTMLSelect } from '@blueprintjs/core';
import { DEFAULT_LIKE_GOODS, LIKE_GOODS, LIKE_GOODS_LABELS } from '../../contract/trade/like-goods.ts';
import { choiceOption, type Option, type ViewScope } from '../../renderer/analysis/panels/index.ts';

interface PickerProps<Value extends string> {
  label: string;
  options: readonly Value[];
  labelOf: (option: Value) => string;
  value: Value;
  onChange: (value: Value) => void;
}

/** A choice among more options than a switcher has room for. */
function Picker<Value extends string>({ label, options, labelOf, value, onChange }: PickerProps<Value>) {
  return (
    <HTMLSelect
      minimal
      className="picker"
      aria-label={label}
      title={label}
      options={options.map((option) => ({ value: option, label: labelOf(option) }))}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    />
  );
}

export const likeOption = choiceOption({
  param: 'like',
  label: ({ t }) => t('indicators.likeGoods'),
  offered: () => LIKE_GOODS,
  usual: () => DEFAULT_LIKE_GOODS,
  labelOf: (like, { t, locale }) => t('indicators.like', { rule: LIKE_GOODS_LABELS[like][locale] }),
  Widget: Picker,
});

function yearsIn({ selection, params }: ViewScope) {
  const covered = [...new Set(selection.covered.map((period) => period.slice(0, 4)))].reverse();
  const year = covered.find((option) => option === params.during);
  const bases = year ? [...new Set([String(Number(year) - 1), ...covered.filter((option) => option < year)])] : [];
  return { covered, year, bases, base: bases.find((option) => option === params.against) ?? bases[0] };
}

/** The latest periods, or one year against an earlier one. */
export const yearsOption: Option<{ year?: number; base?: number }> = {
  read(scope) {
    const { year, base } = yearsIn(scope);
    return year && base ? { year: Number(year), base: Number(base) } : {};
  },
  control(scope, set) {
    const { t } = scope;
    const { covered, year, bases, base } = yearsIn(scope);
    return (
      <>
        <Picker
          label={t('indicators.period')}
          options={['', ...covered]}
          labelOf={(option) => option || t('indicators.latest')}
          value={year ?? ''}
          onChange={(during) => set({ during: during || undefined })}
        />
        {base && (
          <Picker
            label={t('indicators.base')}
            options={bases}
            labelOf={(option) => t('indicators.against', { base: option })}
            value={base}
            onChange={(against) => set({ against })}
          />
        )}
      </>
    );
  },
};
