import { UPLOAD_SLICE_BYTES, type Upload } from '../../../contract/data/imports/index.ts';
import { callServer } from '../../client/api/index.ts';

export interface ChosenFile {
  file: File;
  /** With its path, where a folder was chosen. */
  name: string;
}

/** Sends a file in slices, since `fetch` tells nothing of a request's progress. */
export async function uploadFile(
  { file, name }: ChosenFile,
  { signal, onSent }: { signal?: AbortSignal; onSent?: (bytes: number) => void } = {},
): Promise<Upload> {
  let upload = await callServer('beginUpload', { name, size: file.size }, { signal, quiet: true });
  try {
    for (let offset = 0; offset < file.size; offset += UPLOAD_SLICE_BYTES) {
      const form = new FormData();
      form.append('file', file.slice(offset, offset + UPLOAD_SLICE_BYTES), 'slice');
      upload = await callServer('uploadSlice', { id: upload.id, offset }, { form, signal, quiet: true });
      onSent?.(upload.received);
    }
    return upload;
  } catch (error) {
    discardUpload(upload);
    throw error;
  }
}

export function discardUpload({ id }: Upload): void {
  // The server drops it after a day in any case.
  callServer('deleteUpload', { id }, { quiet: true }).catch(() => undefined);
}
