import type { jobCalls } from '../../../contract/platform/jobs/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

export function jobsFeature({ jobs }: Workspace): Feature<typeof jobCalls> {
  return {
    handlers: {
      activeJobs: (_input, { caller }) => jobs.active(caller.userId),
      job: ({ id }, { caller }) => jobs.get(id, caller.userId),
      cancelJob: async ({ id }, { caller }) => {
        await jobs.cancel(id, caller.userId);
        return null;
      },
    },
  };
}
