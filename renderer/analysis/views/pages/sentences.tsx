import { useViewAddress } from '../../../client/filter/index.ts';
import { AppLink } from '../../../client/navigation.tsx';
import type { Table } from '../../../../contract/analysis/indicators/table.ts';
import { Answered, defineLook, PanelFrame, useScope } from '../../panels/index.ts';
import './sentences.css';

function Sentences({ table: { rows } }: { table: Table }) {
  const { t } = useScope();
  const addressOf = useViewAddress();
  return (
    <ul className="sentences">
      {rows.map(({ cells: [text], records }) => (
        <li key={text}>
          <AppLink to={addressOf('records', { filter: records.sentence })} title={t('views.showRecords')}>
            {text}
          </AppLink>
        </li>
      ))}
    </ul>
  );
}

/** A table of one column, whose rows are sentences that each open their records. */
export const sentencesLook = defineLook<object, object>({
  render(asked, setting, panel) {
    const worded = asked.answer && panel.table?.(asked.answer, setting);
    return (
      <PanelFrame footer={typeof worded === 'object' && worded.remark}>
        <Answered asked={asked}>
          {() =>
            typeof worded === 'object' ? <Sentences table={worded.table} /> : <p className="state muted">{worded}</p>
          }
        </Answered>
      </PanelFrame>
    );
  },
});
