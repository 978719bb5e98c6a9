import { HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { DEFAULT_LIKE_GOODS, LIKE_GOODS, LIKE_GOODS_LABELS } from '../../../contract/trade/like-goods.ts';
import { useChoice, useParam } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useScope } from '../panels/context.ts';

interface PickerProps<Option extends string> {
  label: string;
  options: readonly Option[];
  labelOf: (option: Option) => string;
  value: Option;
  onChange: (value: Option) => void;
}

/** A choice among more options than a switcher has room for. */
export function Picker<Option extends string>({ label, options, labelOf, value, onChange }: PickerProps<Option>) {
  return (
    <HTMLSelect
      minimal
      className="picker"
      aria-label={label}
      title={label}
      options={options.map((option) => ({ value: option, label: labelOf(option) }))}
      value={value}
      onChange={({ target }) => onChange(target.value as Option)}
    />
  );
}

export function useLikeChoice() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [like, choose] = useChoice('like', LIKE_GOODS, DEFAULT_LIKE_GOODS);
  const control = (
    <Picker
      label={t('indicators.likeGoods')}
      options={LIKE_GOODS}
      labelOf={(option) => t('indicators.like', { rule: LIKE_GOODS_LABELS[option][locale] })}
      value={like}
      onChange={choose}
    />
  );
  return { like, control };
}

/** The latest periods, or one year against an earlier one. */
export function usePeriodChoice() {
  const { t } = useTranslation();
  const covered = [...new Set(useScope().selection.covered.map((period) => period.slice(0, 4)))].reverse();
  const [[wantedYear, setYear], [wantedBase, setBase]] = [useParam('during'), useParam('against')];
  const year = covered.find((option) => option === wantedYear);
  const bases = year ? [...new Set([String(Number(year) - 1), ...covered.filter((option) => option < year)])] : [];
  const base = bases.find((option) => option === wantedBase) ?? bases[0];
  const control = (
    <>
      <Picker
        label={t('indicators.period')}
        options={['', ...covered]}
        labelOf={(option) => option || t('indicators.latest')}
        value={year ?? ''}
        onChange={(option) => setYear(option || undefined)}
      />
      {base && (
        <Picker
          label={t('indicators.base')}
          options={bases}
          labelOf={(option) => t('indicators.against', { base: option })}
          value={base}
          onChange={setBase}
        />
      )}
    </>
  );
  return { years: year && base ? { year: Number(year), base: Number(base) } : {}, control };
}
