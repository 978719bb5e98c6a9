import type { ReactNode } from 'react';
import type { IndicatorName } from '../../../contract/analysis/indicators/index.ts';
import type { Found } from '../../../presentation/indicators/asking.ts';
import { Answered, defineLook, PanelFrame, type Look } from '../panels/index.ts';
import { IndicatorActions, RecordsMenu } from './IndicatorActions.tsx';
import { Facts, WordedTable } from './WordedTable.tsx';

interface Named {
  indicator: IndicatorName;
}

/** An indicator with its formula, its export and its states. `content` replaces its main figures and its table. */
export function indicatorLook<Name extends IndicatorName, Values = object>(
  own: Pick<Look<Values, Found<Name>>, 'actions'> & { content?: (found: Found<Name>) => ReactNode } = {},
): Look {
  return defineLook<Values & Named, Found<Name>>({
    actions: own.actions,
    render(asked, setting, panel) {
      const worded = asked.answer && panel.table?.(asked.answer, setting);
      const contentOf = (found: Found<Name>): ReactNode => {
        if (typeof worded !== 'object') return <p className="state muted">{worded}</p>;
        if (own.content) return own.content(found);
        return (
          <>
            <Facts facts={worded.facts} />
            <div className="plain-table-scroll">
              <WordedTable label={worded.label ?? panel.title(setting, found)} table={worded.table} />
            </div>
          </>
        );
      };
      return (
        <PanelFrame
          className="indicator-panel"
          footer={typeof worded === 'object' && worded.remark}
          actions={<IndicatorActions indicator={{ name: setting.indicator, ...asked }} subject={setting.caption} />}
        >
          <Answered asked={asked}>{contentOf}</Answered>
        </PanelFrame>
      );
    },
  });
}

export const INDICATOR_LOOKS = {
  indicatorTable: indicatorLook(),
  /** For a chart that has no table beside it. */
  indicatorChart: defineLook<Named, Found<IndicatorName>>({
    actions: (asked, { indicator: name, caption }) => (
      <>
        <RecordsMenu indicator={{ name, ...asked }} />
        <IndicatorActions indicator={{ name, ...asked }} subject={caption} />
      </>
    ),
  }),
};
