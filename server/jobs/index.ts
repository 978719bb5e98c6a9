export { JobQueue } from './queue.ts';
export { JobRunner, type JobHandlers } from './runner.ts';
export { activeJobs, startOneAtATime } from './one-at-a-time.ts';
