import type { pivotCalls } from '../../../contract/analysis/pivot/index.ts';
import { runPivot } from '../../../engine/query/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../views/index.ts';

export const pivotFeature = (workspace: Workspace): Feature<typeof pivotCalls> => ({
  handlers: {
    async pivot(request, context) {
      const { down, across } = request.layout;
      const reader = await readerForFigures(workspace, context, request.filter, [...down, ...across]);
      return runPivot(reader, request);
    },
  },
});
