import type { Locale } from '../../contract/core/messages.ts';
import { CODE_LABELS } from '../../contract/trade/code-names.ts';
import { isFieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { FLOWS, PERIOD_FIELDS, type FilterField, type Flow } from '../../contract/trade/fields.ts';
import { fieldLabel, keyLabel } from '../../contract/trade/labels.ts';
import { monthsBetween, monthsOfAll, monthSpan } from '../../contract/trade/periods.ts';
import { shortened } from '../chart/index.ts';
import type { Key } from '../filter/edit.ts';
import type { About, PanelDeclaration, Setting } from './declaration.ts';
import type { Address, ViewScope } from './scope.ts';

const NAMED = 2;
const ROLES = ['company', 'importer', 'exporter', 'manufacturer'] as const;
const GOODS_FIELDS = ['hsExact', 'hs6', 'hs4', 'hs2', 'hs', 'product'] as const;

/** For a name within a sentence. One such as "HS code" stays as it is. */
export const inSentence = (text: string): string => text.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
const listed = (names: readonly string[], locale: Locale): string => new Intl.ListFormat(locale).format(names);

function spanText(periods: readonly string[], { t, locale }: Address): string {
  const spans = periods.map(monthSpan);
  const [from, to] = [
    spans.map((span) => span.from).sort()[0],
    spans
      .map((span) => span.to)
      .sort()
      .at(-1),
  ];
  if (!from || !to) return '';
  const span = (first: string, last: string, dash: string): string => (first === last ? first : first + dash + last);
  if (from.endsWith('-01') && to.endsWith('-12'))
    return t('titles.years', { years: span(from.slice(0, 4), to.slice(0, 4), '–') });
  const months = new Intl.DateTimeFormat(locale, { year: 'numeric', month: 'short', timeZone: 'UTC' });
  return span(months.format(new Date(from)), months.format(new Date(to)), ' – ');
}

/** Where the filter picks months that are apart, their span would claim those between. */
function pickedText(periods: readonly string[], scope: ViewScope): string {
  const { include = {}, exclude = {} } = scope.filter;
  const [span, months] = [spanText(periods, scope), monthsOfAll(periods)];
  const isPicked = PERIOD_FIELDS.some((field) => field in include || field in exclude);
  const hasGaps = months.length < monthsBetween(months[0] ?? '', months.at(-1) ?? '').length;
  return isPicked && hasGaps ? scope.t('titles.someMonths', { number: months.length, span }) : span;
}

/** The period that a selection's figures are of: what the data covers of the filter's dates, whatever those say. */
export const periodOf = (scope: ViewScope): string => pickedText(scope.selection.covered, scope);

function flowOf({ selection: { flows } }: ViewScope): Flow | 'both' {
  return (flows.length === 1 && FLOWS.find((flow) => flow === flows[0])) || 'both';
}

export function goodsNameOf({ t, locale, filter: { include = {} }, goods }: ViewScope): string | undefined {
  if (goods) return goods.code ? inSentence(shortened(goods.name, 90)) : goods.name;
  const field = GOODS_FIELDS.find((one) => include[one]?.length);
  const keys = (field && include[field]) ?? [];
  if (!field || keys.includes(null)) return undefined;
  if (keys.length > NAMED) return t('titles.counted.goods', { number: keys.length });
  const nameOf = (code: Key): string => {
    // Any other code would get the name of the wider group above it.
    const known = field !== 'product' && CODE_LABELS.get(code ?? '')?.[locale];
    return known
      ? inSentence(known)
      : field === 'product'
        ? keyLabel(field, code, locale)
        : t('views.hsCode', { code });
  };
  return listed(keys.map(nameOf), locale);
}

/** Whose trade it is, and with whom. A chosen origin or destination says so, whoever reported. */
function partiesOf(scope: ViewScope): { flow: Flow | 'both'; own: string; other: string } {
  const { t, locale, filter, selection } = scope;
  const { include = {} } = filter;
  const named = (field: FilterField, keys: readonly Key[] = include[field] ?? []): string =>
    keys.length > NAMED
      ? t('titles.counted.countries', { number: keys.length })
      : listed(
          keys.map((key) => keyLabel(field, key, locale)),
          locale,
        );
  const [from, to] = [named('origin') || named('originGroup'), named('destination') || named('destinationGroup')];
  if (to) return { flow: 'import', own: to, other: from };
  if (from) return { flow: 'export', own: from, other: '' };
  const own = selection.reporters.includes(null) ? '' : named('reporter', selection.reporters);
  return { flow: flowOf(scope), own, other: named('partner') || named('partnerGroup') };
}

/** "Thailand's imports of integrated circuits from Japan". */
export function subjectOf(scope: ViewScope, shown?: 'both'): string {
  const { t, locale, filter } = scope;
  const { own, other, ...parties } = partiesOf(scope);
  const flow = shown ?? parties.flow;
  let subject: string = t(`titles.flows.${flow}`);
  const goods = goodsNameOf(scope);
  if (goods) subject = t(flow === 'both' ? 'titles.goodsOfBoth' : 'titles.goods', { subject, goods });
  if (other) subject = t(`titles.partners.${flow}`, { subject, names: other });
  if (own) subject = t(own.endsWith('s') ? 'titles.whosePlural' : 'titles.whose', { subject, reporters: own });
  for (const role of ROLES) {
    const keys = filter.include?.[role] ?? [];
    const names =
      keys.length > NAMED
        ? t('titles.counted.companies', { number: keys.length })
        : listed(
            keys.map((key) => keyLabel(role, key, locale)),
            locale,
          );
    if (names) subject = t(`titles.companies.${role}`, { subject, names });
  }
  return subject;
}

function groupsOf(by: readonly Grouping[], scope: ViewScope): string {
  const { t, locale } = scope;
  const nameOf = (field: Grouping): string => {
    if (field === 'partner') return t(`titles.groups.${flowOf(scope)}`);
    if (field === 'importer' || field === 'exporter') return t(`titles.groups.${field}`);
    return isFieldRef(field) ? fieldLabel(field, locale) : inSentence(fieldLabel(field, locale));
  };
  return listed(by.map(nameOf), locale);
}

/** What, whose and when, for a chart that stands apart from its view. */
export function fullTitle({ subject: given, topic, by = [], periods, compared }: About, scope: ViewScope): string {
  const { t } = scope;
  let subject = (given ?? subjectOf(scope)).replace(/^[a-z]/, (first) => first.toUpperCase());
  if (topic) subject = t('titles.topic', { subject, topic: inSentence(topic) });
  if (by.length > 0) subject = t('titles.by', { subject, groups: groupsOf(by, scope) });
  const own = periods?.length ? pickedText(periods, scope) : periodOf(scope);
  const period = compared ? t('titles.against', compared) : own;
  return period ? t('titles.dated', { subject, period }) : subject;
}

export const fullTitleOf = (panel: PanelDeclaration, setting: Setting, answer: unknown): string =>
  fullTitle(panel.about?.(setting, answer) ?? { topic: panel.title(setting, answer) }, setting);

export function sourceOf({ t, locale, selection: { credits, uncredited } }: ViewScope): string {
  const names = [...new Set([...credits.map(({ name }) => name[locale]), ...uncredited])];
  return names.length > 0 ? t('titles.source', { sources: names.join(t('common.listSeparator')) }) : '';
}
