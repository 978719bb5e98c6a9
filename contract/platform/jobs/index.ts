import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema } from '../../core/messages.ts';

export const jobSchema = z.object({
  id: z.string(),
  kind: z.string(),
  /** A file name or the like, for lists. */
  title: z.string(),
  status: z.enum(['queued', 'running', 'done', 'failed', 'canceled']),
  /** From 0 to 1. */
  progress: z.number(),
  /** The step in hand, named by the job's kind. */
  stage: z.string().nullable(),
  /** Once done. Each kind has its own schema. */
  result: z.unknown(),
  error: messageSchema.nullable(),
  createdAt: z.number(),
});
export type Job = z.infer<typeof jobSchema>;

export function isFinished(job: Pick<Job, 'status'>): boolean {
  return job.status !== 'queued' && job.status !== 'running';
}

export const jobIdSchema = z.object({ id: z.uuid() });

export const jobCalls = {
  activeJobs: defineCall({
    method: 'GET',
    path: '/system/job/active',
    summary: "The caller's queued and running jobs",
    access: 'user',
    input: z.object({}),
    output: z.array(jobSchema),
    reads: ['jobs'],
  }),
  job: defineCall({
    method: 'GET',
    path: '/system/job/:id',
    summary: "One of the caller's jobs",
    access: 'user',
    input: jobIdSchema,
    output: jobSchema,
    reads: ['jobs'],
  }),
  cancelJob: defineCall({
    method: 'POST',
    path: '/system/job/:id/cancel',
    summary: "Cancels one of the caller's jobs",
    access: 'user',
    input: jobIdSchema,
    output: z.null(),
    changes: ['jobs'],
  }),
};
