import { fileTypeFromBuffer } from 'file-type';
import { AppError } from '../../../contract/catalogue.ts';
import { hasErrorCode } from '../../files.ts';
import type { CallContext } from '../../http/index.ts';

export interface UploadRule {
  maxBytes: number;
  /** Only JPEG and PNG, by their content. */
  picture?: boolean;
}

const PICTURE_TYPES = ['image/jpeg', 'image/png'];
const MAX_NAME = 150;

/** The file of an `upload` call. */
export async function readUpload(
  { request }: CallContext,
  { maxBytes, picture }: UploadRule,
): Promise<{ name: string; content: Buffer; contentType: string }> {
  const part = request.isMultipart() ? await request.file({ limits: { fileSize: maxBytes } }) : undefined;
  const tooLarge = new AppError('uploadTooLarge', { megabytes: maxBytes / 1e6 });
  const content = await part?.toBuffer().catch((error: unknown) => {
    throw hasErrorCode(error, 'FST_REQ_FILE_TOO_LARGE') ? tooLarge : error;
  });
  if (part?.file.truncated) throw tooLarge;
  if (!part || !content?.length) throw new AppError('fileMissing');
  const found = (await fileTypeFromBuffer(content).catch(() => undefined))?.mime ?? '';
  const isPicture = PICTURE_TYPES.includes(found);
  if (picture && !isPicture) throw new AppError('imageType');
  return {
    name:
      part.filename
        .replace(/\p{Cc}/gu, '')
        .slice(-MAX_NAME)
        .toWellFormed() || 'file',
    content,
    // Anything else is served as bytes, so that no upload can run as a page of ours.
    contentType: isPicture ? found : 'application/octet-stream',
  };
}
