export { JobQueue } from './queue.ts';
export { isCanceled, JobRunner, type JobContext, type JobHandlers } from './runner.ts';
export { activeJobs, startOneAtATime } from './one-at-a-time.ts';
