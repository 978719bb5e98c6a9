import type { ReactNode } from 'react';
import {
  EXPLANATIONS,
  type Finding,
  type IndicatorName,
  type QuestionInput,
} from '../../contract/analysis/indicators/index.ts';
import type { Presented } from '../../contract/analysis/indicators/present.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { Asked } from '../../renderer/client/api/index.ts';
import { translateMessage } from '../../renderer/client/i18n.ts';
import {
  Answered,
  definePanel,
  PanelFrame,
  type Asking,
  type Drawing,
  type PanelDeclaration,
  type Pen,
  type Setting,
  type ViewScope,
} from '../../renderer/analysis/panels/index.ts';
import { askIndicator, type Found } from '../../renderer/analysis/indicators/asking.ts';
import { IndicatorActions } from '../../renderer/analysis/indicators/IndicatorActions.tsx';
import { Facts, WordedTable } from '../../renderer/analysis/indicators/WordedTable.tsx';

export const notesOf = ({ notes }: Finding, locale: Locale): string[] =>
  notes.map((note) => translateMessage(note, locale));

function remarksOn({ finding, question, table }: Found<IndicatorName>, locale: Locale): string {
  const counts = { shown: table.rows.length, rows: 'rowCount' in finding ? finding.rowCount : 0 };
  const cut = counts.rows > counts.shown ? [indicatorWording(question, locale)('firstRows', counts)] : [];
  return [...notesOf(finding, locale), ...cut].join(' ');
}

interface IndicatorDeclaration<Name extends IndicatorName, Values> extends Partial<
  Omit<PanelDeclaration<Values, Found<Name>>, 'ask' | 'chart' | 'render'>
> {
  question: (setting: Setting<Values>) => QuestionInput<Name>;
}

/** Unless the declaration says otherwise, the id, the title and the table are the indicator's own. */
const usualParts = <Name extends IndicatorName, Values>(
  name: Name,
  { question }: IndicatorDeclaration<Name, Values>,
) => ({
  id: name,
  title: ({ locale }: ViewScope) => EXPLANATIONS[name].title[locale],
  ask: (asking: Asking & Values) => askIndicator(asking, name, question(asking)),
  table: (found: Found<Name>): Presented & { label?: string } => found,
});

export const isUnavailable = ({ answer }: Asked<{ finding: Pick<Finding, 'unavailable'> }>): boolean =>
  Boolean(answer?.finding.unavailable);

/** An indicator as a chart, or the reason why it has no figure. */
export function indicatorChart<Name extends IndicatorName, Values = object>(
  name: Name,
  panel: IndicatorDeclaration<Name, Values> & { draw: (found: Found<Name>, pen: Pen) => Drawing },
): PanelDeclaration {
  return definePanel<Values, Found<Name>>({
    ...usualParts(name, panel),
    ...panel,
    chart(found, pen) {
      const { unavailable }: Finding = found.finding;
      return unavailable ? translateMessage(unavailable, pen.locale) : panel.draw(found, pen);
    },
  });
}

interface TableParts<Name extends IndicatorName, Values> {
  hint?: (setting: Setting<Values>, finding: Finding<Name> | undefined) => string | undefined;
  classOf?: (asked: Asked<Found<Name>>, setting: Setting<Values>) => string;
  /** Takes the place of the main figures and the table. */
  content?: (found: Found<Name>) => ReactNode;
}

/** An indicator's figures and rows, with its formula, its export and its states. */
export function indicatorTable<Name extends IndicatorName, Values = object>(
  name: Name,
  own: IndicatorDeclaration<Name, Values> & TableParts<Name, Values>,
): PanelDeclaration {
  const panel = { ...usualParts(name, own), ...own };
  const contentOf = (found: Found<Name>, setting: Setting<Values>): ReactNode => {
    const { unavailable }: Finding = found.finding;
    if (unavailable) return <p className="state muted">{translateMessage(unavailable, setting.locale)}</p>;
    if (own.content) return own.content(found);
    const { facts, table, label = panel.title(setting, found) } = panel.table(found, setting);
    return (
      <>
        <Facts facts={facts} />
        <div className="plain-table-scroll">
          <WordedTable label={label} table={table} />
        </div>
      </>
    );
  };
  return definePanel<Values, Found<Name>>({
    ...panel,
    render: (asked, setting) => (
      <PanelFrame
        className={`indicator-panel ${own.classOf?.(asked, setting) ?? ''}`}
        hint={own.hint?.(setting, asked.answer?.finding)}
        footer={asked.answer && remarksOn(asked.answer, setting.locale)}
        actions={<IndicatorActions indicator={{ name, ...asked }} subject={setting.caption} />}
      >
        <Answered asked={asked}>{(found) => contentOf(found, setting)}</Answered>
      </PanelFrame>
    ),
  });
}
