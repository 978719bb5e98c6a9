import { Button, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Routine } from '../../../contract/analysis/routines/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { formatDateTime } from '../../client/format.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { Hint } from '../boards/index.ts';
import { triggerText } from './choices.ts';
import { RoutineDialog, type Means } from './RoutineDialog.tsx';

const INTENTS = { done: 'success', held: 'warning', failed: 'danger' } as const;

export function RoutineRow({ routine, means }: { routine: Routine; means: Means }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const ask = useAction('runRoutine');
  const { routineId, name, trigger, folder, isPaused, isRunning, obstacle } = routine;
  return (
    <div className="kept routine-row">
      <div>
        <strong>{name}</strong> {isPaused && <Tag minimal>{t('routines.paused')}</Tag>}
        <p className="muted">{`${triggerText(trigger, means.choices, locale)} → ${folder ?? t('routines.byMail')}`}</p>
        {obstacle && <p className="routine-fault">{translateMessage(obstacle, locale)}</p>}
      </div>
      <Button
        size="small"
        text={t('routines.runNow')}
        loading={ask.isRunning || isRunning}
        onClick={() => void ask.run({ routineId })}
      />
      <Button variant="minimal" icon="edit" title={t('boards.edit', { name })} onClick={() => setDialog('edit')} />
      <Button variant="minimal" icon="trash" title={t('boards.remove', { name })} onClick={() => setDialog('remove')} />
      {dialog === 'edit' && <RoutineDialog means={means} routine={routine} onClose={close} />}
      {dialog === 'remove' && (
        <Confirm
          title={t('common.delete')}
          explanation={t('boards.removeExplained', { name })}
          run={() => submitCall('removeRoutine', { routineId })}
          onClose={close}
        />
      )}
    </div>
  );
}

export function Runs() {
  const { t } = useTranslation();
  const locale = useLocale();
  const page = usePage(10);
  return (
    <Panel title={t('routines.runs')}>
      <Loaded call={useCall('routineRuns', page, { quiet: true })}>
        {({ total, rows }) => (
          <>
            {total === 0 && <Hint icon="history" text={t('routines.noRuns')} />}
            {rows.map(({ runId, routine, status, files, destination, reason, createTime }) => (
              <div key={runId} className="kept routine-row routine-run">
                <div>
                  <Tag minimal intent={INTENTS[status]}>
                    {t(`routines.statuses.${status}`)}
                  </Tag>{' '}
                  <strong>{routine}</strong>
                  {files.map((file) => (
                    <p key={file}>{file}</p>
                  ))}
                  <p className="muted">{reason ? translateMessage(reason, locale) : `→ ${destination}`}</p>
                </div>
                <time className="muted">{formatDateTime(createTime)}</time>
              </div>
            ))}
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
