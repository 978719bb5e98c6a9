export { JobQueue } from './queue.ts';
export { JobRunner, type JobContext, type JobHandler, type JobHandlers } from './runner.ts';
