import { useEffect, useEffectEvent, useState } from 'react';
import { AppError } from '../../contract/catalogue.ts';
import { errorOf } from '../../contract/client.ts';
import { isFinished, type Job } from '../../contract/platform/jobs/index.ts';
import { useCall } from './api/index.ts';
import { failureOf, type Failure } from './failure.ts';

export interface FollowedJob {
  start: (begin: () => Promise<Job>) => void;
  isRunning: boolean;
  /** As it last stood, once the server has it. */
  job: Job | undefined;
  failure: Failure | undefined;
}

/** Starts a job, and follows it for as long as the page is open. The job itself outlives the page. */
export function useJob(onDone?: (result: unknown) => void): FollowedJob {
  const [state, setState] = useState<{ isStarting?: boolean; begun?: Job; refusal?: Failure }>({});
  const { data, failure: lost } = useCall('job', state.begun ? { id: state.begun.id } : null, { quiet: true });
  const job = data?.id === state.begun?.id ? data : state.begun;

  const finish = useEffectEvent(() => onDone?.(job?.result));
  const doneId = job?.status === 'done' ? job.id : undefined;
  useEffect(() => {
    if (doneId) finish();
  }, [doneId]);

  const hasFailed = job && isFinished(job) && job.status !== 'done';
  return {
    start(begin) {
      setState({ isStarting: true });
      begin().then(
        (begun) => setState({ begun }),
        (error: unknown) => setState({ refusal: failureOf(error) }),
      );
    },
    isRunning: state.isStarting ?? (job !== undefined && !isFinished(job) && !lost),
    job,
    failure: hasFailed ? failureOf(job.error ? errorOf(job.error) : new AppError('canceled')) : (state.refusal ?? lost),
  };
}
