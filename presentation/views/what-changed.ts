import { tableOf } from '../../contract/analysis/indicators/table.ts';
import { compare } from '../../contract/trade/comparison.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import { fieldLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Change } from '../../contract/trade/query.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';
import { drawWaterfall } from '../drawings/waterfall.ts';
import { askIndicator, notesOf, type Found } from '../indicators/asking.ts';
import {
  askQuery,
  choiceOption,
  definePanel,
  groupName,
  type About,
  type Answer,
  type Asking,
  type ViewScope,
} from '../panels/index.ts';
import { changeSentences, type Changes } from './change-sentences.ts';
import { translateMessage } from '../words/i18n.ts';

const STEPS = 7;
const COMERS = 2;

/** The partners, the companies and the goods, as far as the selection states them and has not chosen just one. */
function driversIn({ filter, selection: { stated } }: ViewScope): Dimension[] {
  const isOneHeading = filter.include?.hs?.length === 1 && (filter.include.hs[0]?.length ?? 0) >= 4;
  const goods = stated.hs ? (isOneHeading ? 'hs' : 'hs4') : 'product';
  const fields: Dimension[] = [partnerFieldOf(filter), 'exporter', 'importer', goods];
  return fields.filter((field) => stated[field] && (field === 'hs' || filter.include?.[field]?.length !== 1));
}

const driverOption = choiceOption<Dimension>({
  param: 'driver',
  widget: 'picker',
  label: ({ t }) => t('views.groupBy'),
  offered: driversIn,
  usual: (scope) => driversIn(scope)[0] ?? 'flow',
  labelOf: (field, { locale }) => fieldLabel(field, locale),
});

/** The groups whose value moved most, if the two periods are the same months of two years. */
async function askMovers(
  asking: Asking,
  { finding: { base, current } }: Found<'change'>,
  field: Dimension,
): Promise<Answer | undefined> {
  if (!current) return undefined;
  const answer = await askQuery(asking, {
    filter: current.filter,
    by: [field],
    measures: field.startsWith('hs') ? ['label'] : [],
    ...({ compare: 'samePeriod', ranked: true, sort: { by: 'effect', direction: 'desc' }, top: STEPS } as const),
  });
  const { totalChange } = answer.result;
  return totalChange && !totalChange.isUnlike && totalChange.previous.records === base?.figures.records
    ? answer
    : undefined;
}

function aboutChange(topic: string, found: Found<'change'> | undefined): About {
  const { base, current } = found?.finding ?? {};
  return { topic, ...(base && current && { compared: { base: base.label, current: current.label } }) };
}

export const whatChangedPanel = definePanel<object, Changes>({
  id: 'whatChanged',
  title: ({ t }) => t('changes.title'),
  about: ({ t }, changes) => aboutChange(t('changes.title'), changes?.change),
  async ask(asking) {
    const change = await askIndicator(asking, 'change', {});
    if (change.finding.unavailable) return { change, movers: [], turnovers: [] };
    const drivers = driversIn(asking);
    const parties = drivers.filter((field) => !field.startsWith('hs') && field !== 'product');
    const [movers, turnovers] = await Promise.all([
      Promise.all(drivers.map((field) => askMovers(asking, change, field))),
      Promise.all(parties.map((by) => askIndicator(asking, 'turnover', { by, limit: COMERS }))),
    ]);
    return { change, movers: movers.flatMap((answer) => answer ?? []), turnovers };
  },
  table(changes, scope) {
    const { finding } = changes.change;
    if (finding.unavailable) return translateMessage(finding.unavailable, scope.locale);
    return {
      facts: [],
      table: tableOf(
        changeSentences(changes, scope),
        [['sentence', scope.t('changes.title'), 'text', ({ text }) => text]],
        ({ filter }) => ({ records: { sentence: filter } }),
      ),
      remark: notesOf(finding, scope.locale).join(' ') || undefined,
    };
  },
  look: 'sentences',
  isWide: false,
});

export const driversPanel = definePanel<{ field: Dimension }, { change: Found<'change'>; movers: Answer | undefined }>({
  id: 'drivers',
  title: ({ t }) => t('changes.drivers'),
  about: ({ t, field }, answer) => ({ ...aboutChange(t('views.change'), answer?.change), by: [field] }),
  options: { field: driverOption },
  applies: (scope) => driversIn(scope).length > 0,
  async ask(asking) {
    const change = await askIndicator(asking, 'change', {});
    return { change, movers: change.finding.unavailable ? undefined : await askMovers(asking, change, asking.field) };
  },
  chart({ change: { finding }, movers }, pen) {
    const { t, locale, field } = pen;
    if (finding.unavailable) return translateMessage(finding.unavailable, locale);
    if (!movers) return t('comparing.noYearBefore');
    const { rows, totalChange, othersChange } = movers.result;
    const sizeOf = (change: Change | undefined): number | null => {
      const size = compare('difference', change, { measure: 'valueUsd', whole: undefined });
      return size === 'new' ? null : size;
    };
    const moved = rows.toSorted((a, b) => (sizeOf(b.change) ?? 0) - (sizeOf(a.change) ?? 0));
    const effects = [
      ...moved.map(({ keys, label, change }) => ({
        label: groupName(field, keys[0] ?? null, label, locale),
        size: sizeOf(change),
      })),
      ...(othersChange ? [{ label: OTHERS[locale], size: sizeOf(othersChange) }] : []),
    ];
    const title = t('views.withUnit', {
      label: t('changes.difference'),
      unit: movers.query.currency ?? t('views.units.usd'),
    });
    return {
      ...drawWaterfall(undefined, effects, { label: t('views.total'), size: sizeOf(totalChange) }, title, pen),
      groupAt: ({ index }) => moved[Number(index)] && { by: [field], keys: moved[Number(index)]?.keys ?? [] },
      remark: [
        t('titles.against', { current: finding.current?.label, base: finding.base?.label }),
        ...notesOf(finding, locale),
      ].join(' · '),
    };
  },
  controls: [driverOption],
});
