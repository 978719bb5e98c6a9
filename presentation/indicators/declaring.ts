import {
  EXPLANATIONS,
  type Finding,
  type IndicatorName,
  type QuestionInput,
} from '../../contract/analysis/indicators/index.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import type { Locale } from '../../contract/core/messages.ts';
import {
  definePanel,
  hasDates,
  withEarlierYears,
  type About,
  type Asking,
  type Drawing,
  type OptionSchema,
  type Outcome,
  type PanelDeclaration,
  type Pen,
  type Setting,
  type ViewScope,
} from '../panels/index.ts';
import { formatSpan } from '../words/format.ts';
import { translateMessage } from '../words/i18n.ts';
import { askIndicator, notesOf, type Found } from './asking.ts';

function remarksOn({ finding, question, table }: Found<IndicatorName>, locale: Locale): string {
  const counts = { shown: table.rows.length, rows: 'rowCount' in finding ? finding.rowCount : 0 };
  const cut = counts.rows > counts.shown ? [indicatorWording(question, locale)('firstRows', counts)] : [];
  return [...notesOf(finding, locale), ...cut].join(' ');
}

interface IndicatorDeclaration<Name extends IndicatorName, Values> extends Partial<
  Omit<PanelDeclaration<Values, Found<Name>>, 'ask' | 'chart'>
> {
  question: (setting: Setting<Values>) => QuestionInput<Name>;
  /** Gives the years that an answer is of. With it, a period that is too short is asked again with the years before it. */
  yearsOf?: (finding: Finding<Name>) => string[];
}

/** The two periods of an indicator that sets one against another. */
function comparedIn(finding: Finding): About {
  if (!('current' in finding) || !finding.current || !finding.base) return {};
  return { compared: { current: finding.current.label, base: finding.base.label } };
}

/** Unless the declaration says otherwise, the id and the title are the indicator's own. */
const usualParts = <Name extends IndicatorName, Values>(
  name: Name,
  { id = name, title, about, question, options, yearsOf }: IndicatorDeclaration<Name, Values>,
) => ({
  id,
  title: title ?? (({ locale }: ViewScope) => EXPLANATIONS[name].title[locale]),
  about:
    about ??
    ((setting: Setting<Values>, found: Found<Name> | undefined): About => ({
      topic: title?.(setting, found) ?? EXPLANATIONS[name].title[setting.locale],
      periods: found && yearsOf?.(found.finding),
      ...(found && comparedIn(found.finding)),
    })),
  ...(yearsOf && {
    hint(_: unknown, found: Found<Name> | undefined) {
      const years = found ? yearsOf(found.finding) : [];
      return years.length > 0 ? formatSpan(years[0], years.at(-1)) : undefined;
    },
  }),
  async ask(asking: Asking & Values) {
    const found = await askIndicator(asking, name, question(asking));
    const { unavailable }: Finding = found.finding;
    if (!unavailable || !yearsOf || !hasDates(asking.filter)) return found;
    return askIndicator({ ...asking, filter: withEarlierYears(asking) }, name, question(asking));
  },
  // Its look names the formula before there is an answer.
  options: { ...options, indicator: { read: () => name } } as OptionSchema<Values>,
});

export const isUnavailable = ({ answer }: Outcome<{ finding: Pick<Finding, 'unavailable'> }>): boolean =>
  Boolean(answer?.finding.unavailable);

/** An indicator as a chart, or the reason why it has no figure. */
export function indicatorChart<Name extends IndicatorName, Values = object>(
  name: Name,
  panel: IndicatorDeclaration<Name, Values> & { draw: (found: Found<Name>, pen: Pen) => Drawing },
): PanelDeclaration {
  return definePanel<Values, Found<Name>>({
    ...panel,
    ...usualParts(name, panel),
    chart(found, pen) {
      const { unavailable }: Finding = found.finding;
      return unavailable ? translateMessage(unavailable, pen.locale) : panel.draw(found, pen);
    },
  });
}

/** An indicator's figures and rows, or the reason why it has none. */
export function indicatorTable<Name extends IndicatorName, Values = object>(
  name: Name,
  panel: IndicatorDeclaration<Name, Values>,
): PanelDeclaration {
  return definePanel<Values, Found<Name>>({
    look: 'indicatorTable',
    ...panel,
    ...usualParts(name, panel),
    table(found, setting) {
      const { unavailable }: Finding = found.finding;
      if (unavailable) return translateMessage(unavailable, setting.locale);
      const worded = panel.table?.(found, setting) ?? { facts: found.facts, table: found.table };
      return typeof worded === 'string' ? worded : { ...worded, remark: remarksOn(found, setting.locale) };
    },
  });
}
