import { DEFAULT_LIKE_GOODS, LIKE_GOODS, LIKE_GOODS_LABELS } from '../../contract/trade/like-goods.ts';
import { choiceOption, type Chooser, type Option, type ViewScope } from '../panels/index.ts';

export const likeOption = choiceOption({
  param: 'like',
  label: ({ t }) => t('indicators.likeGoods'),
  offered: () => LIKE_GOODS,
  usual: () => DEFAULT_LIKE_GOODS,
  labelOf: (like, { t, locale }) => t('indicators.like', { rule: LIKE_GOODS_LABELS[like][locale] }),
  widget: 'picker',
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
  pinned: ({ params: { during, against } }) => ({ during, against }),
  control(scope) {
    const { t } = scope;
    const { covered, year = '', bases, base } = yearsIn(scope);
    const during: Chooser = {
      widget: 'picker',
      label: t('indicators.period'),
      options: ['', ...covered].map((value) => ({ value, label: value || t('indicators.latest') })),
      value: year,
      paramsOf: (chosen) => ({ during: chosen || undefined }),
    };
    if (!base) return [during];
    const options = bases.map((value) => ({ value, label: t('indicators.against', { base: value }) }));
    return [
      during,
      { widget: 'picker', label: t('indicators.base'), options, value: base, paramsOf: (against) => ({ against }) },
    ];
  },
};
