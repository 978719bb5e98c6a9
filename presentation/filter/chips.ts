import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef, refsAmong, type FilterSubject } from '../../contract/trade/field-refs.ts';
import { FILTER_FIELDS, NUMBER_FIELDS, type FilterField, type NumberField } from '../../contract/trade/fields.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import { LIKE_GOODS_LABELS } from '../../contract/trade/like-goods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { basisName } from '../../contract/trade/units.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import { shortened } from '../chart/index.ts';
import { formatSpan } from '../words/format.ts';
import { I18N } from '../words/i18n.ts';
import { withValues, type FilterEdit, type Side } from './edit.ts';
import { WORD_RULES } from './url.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { monthName } from '../../contract/analysis/indicators/wording.ts';
import { isFiscal } from '../../contract/trade/relative-periods.ts';

const VALUES_NAMED = 3;

/** One condition of a filter, as people read it. */
export interface Chip {
  subject: Editable;
  side?: Side;
  name: string;
  text: string;
  remove: FilterEdit;
}

/** What the data calls the goods of an HS code, or what the user calls the filter's codes together. */
export interface Goods {
  field: FilterField;
  /** None for a product of the user's own. */
  code?: string;
  name: string;
}

/** `meant` are the months that a relative period now means. */
export function periodText({ from, to, period }: Filter, locale: Locale, meant: Filter = {}): string | undefined {
  const { t } = I18N[locale];
  if (period) {
    const [label, detail] = [TEXTS.filter.periods[period][locale], periodText(meant, locale)];
    return detail ? t('common.withDetail', { label, detail }) : label;
  }
  if (from?.endsWith('-01') && to?.endsWith('-12')) return formatSpan(from.slice(0, 4), to.slice(0, 4));
  if (from && to) return formatSpan(from, to);
  return from ? t('filter.since', { month: from }) : to && t('filter.until', { month: to });
}

function valueChips(filter: Filter, side: Side, locale: Locale, goods?: Goods): Chip[] {
  return [...FILTER_FIELDS, ...refsAmong(filter[side])].flatMap((field) => {
    const values = filter[side]?.[field] ?? [];
    if (values.length === 0) return [];
    const remove: FilterEdit = (current) => withValues(current, field, [], side);
    if (field === goods?.field && goods.code === undefined) {
      return { subject: field, side, name: I18N[locale].t('filter.ownProducts.chip'), text: goods.name, remove };
    }
    const named = values
      .slice(0, VALUES_NAMED)
      .map((key) =>
        field === goods?.field && key === goods.code
          ? `${key} ${shortened(goods.name, 40)}`
          : namedKey(field, key, null, locale),
      );
    const label = fieldLabel(field, locale);
    return {
      subject: field,
      side,
      name: side === 'include' ? label : I18N[locale].t('filter.isNot', { field: label }),
      text:
        named.join(I18N[locale].t('common.listSeparator')) +
        (values.length > VALUES_NAMED ? ` +${values.length - VALUES_NAMED}` : ''),
      remove,
    };
  });
}

function rangeChips({ ranges }: Filter, locale: Locale): Chip[] {
  return [...NUMBER_FIELDS, ...refsAmong(ranges)].flatMap((field) => {
    const [min, max] = [ranges?.[field]?.min, ranges?.[field]?.max].map((bound) =>
      bound?.toLocaleString('en', { maximumFractionDigits: 20 }),
    );
    if (!min && !max) return [];
    return {
      subject: field,
      name: fieldLabel(field, locale),
      text: min && max ? formatSpan(min, max) : min ? `≥ ${min}` : `≤ ${max ?? ''}`,
      remove: (current) => ({ ...current, ranges: { ...current.ranges, [field]: {} } }),
    };
  });
}

function ruleChips({ keywords = [], outliers, subsidiaries }: Filter, locale: Locale): Chip[] {
  const { t } = I18N[locale];
  const judged = outliers && [
    t(`filter.outliers.chips.${outliers.keep}`),
    outliers.like && LIKE_GOODS_LABELS[outliers.like][locale],
    outliers.priceBasis && t('filter.outliers.per', { unit: basisName(outliers.priceBasis) }),
  ];
  const texts = {
    keywords: keywords.join(t('common.listSeparator')),
    outliers: judged?.filter(Boolean).join(' · '),
    subsidiaries: subsidiaries && t('filter.subsidiaries.apart'),
  };
  return (['keywords', 'outliers', 'subsidiaries'] as const).flatMap((subject): Chip[] => {
    const text = texts[subject];
    const remove: FilterEdit = (current) => ({ ...current, [subject]: undefined });
    return text ? [{ subject, name: t(`filter.${subject}.chip`), text, remove }] : [];
  });
}

export function chipsOf(filter: Filter, locale: Locale, goods?: Goods, meant?: Filter): Chip[] {
  const { t } = I18N[locale];
  const period = periodText(filter, locale, meant);
  const periodChips: Chip[] = period
    ? [
        {
          subject: 'period',
          name: t('filter.period'),
          text: period,
          remove: (now) => ({ ...now, from: undefined, to: undefined, period: undefined }),
        },
      ]
    : [];
  if (filter.fiscalStart) {
    const remove: FilterEdit = (now) => ({
      ...now,
      fiscalStart: undefined,
      period: isFiscal(now.period) ? undefined : now.period,
    });
    periodChips.push({
      subject: 'fiscalStart',
      name: t('filter.fiscalStart'),
      text: monthName(filter.fiscalStart, locale),
      remove,
    });
  }
  const wordChips = WORD_RULES.flatMap((rule): Chip[] => {
    const text = filter.words?.[rule];
    const remove: FilterEdit = (current) => ({ ...current, words: { ...current.words, [rule]: undefined } });
    return text ? [{ subject: 'words', name: t(`filter.wordRules.${rule}`), text, remove }] : [];
  });
  return [
    ...valueChips(filter, 'include', locale, goods),
    ...valueChips(filter, 'exclude', locale),
    ...periodChips,
    ...rangeChips(filter, locale),
    ...wordChips,
    ...ruleChips(filter, locale),
  ];
}

/** The filter in a few words, for a window's title, a file's name or a saved chart. */
export function describeFilter(filter: Filter, locale: Locale, goods?: Goods): string {
  const speaksForItself = ({ side, subject }: Chip): boolean =>
    (side === 'include' && !isFieldRef(subject)) || subject === 'period';
  return chipsOf(filter, locale, goods)
    .map((chip) => (speaksForItself(chip) ? chip.text : `${chip.name} ${chip.text}`))
    .join(' · ');
}

/** The parts of a filter that are no field of a record, and have a title of their own. */
export const TITLED_PARTS = ['keywords', 'outliers', 'subsidiaries', 'ownProducts'] as const;

export type Editable = FilterSubject | NumberField | 'words' | 'period' | 'fiscalStart' | (typeof TITLED_PARTS)[number];
