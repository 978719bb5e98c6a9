export { JobQueue } from './queue.ts';
export { JobRunner, type JobHandlers } from './runner.ts';
