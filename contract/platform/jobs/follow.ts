import { AppError } from '../../catalogue.ts';
import { errorOf, type Caller } from '../../client.ts';
import { isFinished, jobCalls, type Job } from './index.ts';

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 500;

/** Asks after a job until it ends. Gives its result, or throws its error. */
export async function followJob(
  call: Caller,
  id: string,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (job: Job) => void } = {},
): Promise<unknown> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const job = await call(jobCalls.job, { id }, signal);
    if (job.status === 'done') return job.result;
    if (isFinished(job)) throw job.error ? errorOf(job.error) : new AppError('canceled');
    onProgress?.(job);
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal?.throwIfAborted();
  }
}
