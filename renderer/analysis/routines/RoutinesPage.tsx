import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { BOARDS_PAGE } from '../../../contract/analysis/boards/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { FollowedFolders } from '../../data/folders/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Hint } from '../boards/index.ts';
import { useChoices } from './choices.ts';
import { RoutineRow, Runs } from './lists.tsx';
import { RoutineDialog } from './RoutineDialog.tsx';

export function RoutinesPage() {
  const { t } = useTranslation();
  // `?new=board:3` opens the dialog with that board.
  const [params, setParams] = useSearchParams();
  const subjectKey = params.get('new');
  const isSample = useWorkspaceInfo()?.sample;
  const call = useCall('routines', {}, { quiet: true });
  const { canUseFolders = false, mailTo = null } = call.data ?? {};
  const choices = useChoices(canUseFolders);
  const means = call.data && choices && { choices, canUseFolders, mailTo };
  const lack =
    !canUseFolders && mailTo === null ? 'needsDestination' : choices?.subjects.length ? undefined : 'needsSubject';
  const add = (
    <Button
      size="small"
      intent="primary"
      icon="plus"
      text={t('routines.add')}
      disabled={lack !== undefined}
      onClick={() => setParams({ new: '' }, { replace: true })}
    />
  );
  const back = <LinkButton variant="minimal" icon="control" to={BOARDS_PAGE} text={t('boards.title')} />;
  return (
    <Page title={t('routines.title')} subject={t('routines.subject')} actions={back}>
      <div className="board">
        <div className="stack">
          <Panel title={t('routines.title')} actions={add}>
            <Loaded call={{ ...call, data: means && call.data && { means, rows: call.data.rows } }}>
              {(loaded) => (
                <>
                  {loaded.rows.map((routine) => (
                    <RoutineRow key={routine.routineId} routine={routine} means={loaded.means} />
                  ))}
                  {loaded.rows.length === 0 && <Hint icon="automatic-updates" text={t('routines.none')} />}
                  {lack && <Hint icon="info-sign" text={t(`routines.${lack}`)} />}
                </>
              )}
            </Loaded>
          </Panel>
          {canUseFolders && isSample === false && <FollowedFolders />}
        </div>
        <Runs />
      </div>
      {means && !lack && subjectKey !== null && (
        <RoutineDialog means={means} subjectKey={subjectKey} onClose={() => setParams({}, { replace: true })} />
      )}
    </Page>
  );
}
