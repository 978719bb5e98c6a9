import type { reportCalls } from '../../../contract/analysis/report/index.ts';
import { permits } from '../../../contract/core/call.ts';
import { writeReport } from '../../../engine/report/index.ts';
import type { Feature } from '../../http/index.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { refuseDownload, withDownloads } from '../exports/index.ts';
import { readerForFigures } from '../views/index.ts';

export function reportFeature(workspace: Workspace): Feature<typeof reportCalls> {
  const { db, clock } = workspace;
  return {
    handlers: {
      marketReport: async (request, context) =>
        writeReport(await readerForFigures(workspace, context, request.filter, [], 'shipments'), request, {
          now: clock.now(),
          fictional: await isSample(db),
          showFiles: permits(context.caller.permissions, 'trade:source:read'),
        }),
      // The window prints the PDF itself, so no job stands behind this download. It counts as the report's workbook.
      printMarketReport: async (report, { caller }) => {
        if ((await refuseDownload(workspace, caller)).all) return null;
        await withDownloads(workspace, caller.userId, (charge) => charge({ kind: 'report', format: 'xlsx', report }));
        return null;
      },
    },
  };
}
