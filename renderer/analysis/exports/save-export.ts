import type { ExportRequestInput } from '../../../contract/analysis/exports/index.ts';
import { failureOf } from '../../client/failure.ts';
import { host } from '../../client/host/index.ts';
import { safeFileName } from '../../ui/file-name.ts';
import { toastFailure } from '../../client/toast.ts';

/** Hands an export to the host. Its progress and cancel button are in the status bar. */
export async function saveExport(request: ExportRequestInput, name: string): Promise<void> {
  try {
    await host.saveExport(request, safeFileName(name));
  } catch (error) {
    if (failureOf(error).key !== 'apiMsg.canceled') toastFailure(error);
  }
}
