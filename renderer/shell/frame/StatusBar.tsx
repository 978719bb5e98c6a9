import { Button, Icon, ProgressBar } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Job } from '../../../contract/platform/jobs/index.ts';
import { formatPercent, formatSpan } from '../../client/format.ts';
import { useAction, useCall } from '../../client/api/index.ts';

const JOBS_SHOWN = 3;

function RunningJob({ job }: { job: Job }) {
  const { t } = useTranslation();
  const cancel = useAction('cancelJob');
  return (
    <span className="status-job">
      <span className="ellipsis">{job.title}</span>
      <ProgressBar value={job.progress} intent="primary" stripes={false} aria-label={job.title} />
      {job.status === 'queued' ? t('frame.queued') : formatPercent(job.progress, 0)}
      <Button
        variant="minimal"
        size="small"
        icon="small-cross"
        aria-label={t('frame.cancelJob', { title: job.title })}
        disabled={cancel.isRunning}
        onClick={() => void cancel.run({ id: job.id })}
      />
    </span>
  );
}

export function StatusBar() {
  const { t } = useTranslation();
  const holdings = useCall('holdings', {}, { quiet: true }).data;
  const jobs = useCall('activeJobs', {}, { quiet: true }).data ?? [];
  return (
    <footer className="status-bar">
      {holdings && (
        <span>
          <Icon icon="database" size={12} />
          {t('common.records', { count: holdings.records })}
        </span>
      )}
      {holdings?.firstSeen && (
        <span>
          <Icon icon="calendar" size={12} />
          {formatSpan(holdings.firstSeen, holdings.lastSeen)}
        </span>
      )}
      <div className="status-bar-jobs">
        {jobs.slice(0, JOBS_SHOWN).map((job) => (
          <RunningJob key={job.id} job={job} />
        ))}
        {jobs.length > JOBS_SHOWN && <span>{t('frame.moreJobs', { more: jobs.length - JOBS_SHOWN })}</span>}
      </div>
    </footer>
  );
}
