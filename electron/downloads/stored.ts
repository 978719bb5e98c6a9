import { z } from 'zod';
import { downloadSchema } from '../../contract/desktop/index.ts';
import { exportRequestSchema } from '../../contract/analysis/exports/index.ts';

const sourceSchema = z.discriminatedUnion('kind', [
  /** `jobId` is kept, so that another try fetches the same file instead of making a new one. */
  z.object({ kind: z.literal('export'), request: exportRequestSchema, jobId: z.string().nullable() }),
  z.object({ kind: z.literal('media'), url: z.string() }),
]);
export type Source = z.infer<typeof sourceSchema>;

export const storedDownloadSchema = downloadSchema.extend({ workspaceId: z.string(), source: sourceSchema });
export type StoredDownload = z.infer<typeof storedDownloadSchema>;
