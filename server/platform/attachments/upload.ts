import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { AppError } from '../../../contract/catalogue.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { hasErrorCode } from '../../../engine/runtime/files.ts';
import type { CallContext } from '../../http/index.ts';

export interface UploadRule {
  maxBytes: number;
  /** Only JPEG and PNG, by their content. */
  picture?: boolean;
}

const PICTURE_TYPES = ['image/jpeg', 'image/png'];
const MAX_NAME = 150;

const storedName = (sent: string): string =>
  sent
    .replace(/\p{Cc}/gu, '')
    .slice(-MAX_NAME)
    .toWellFormed() || 'file';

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
  const { fileTypeFromBuffer } = await import('file-type');
  const found = (await fileTypeFromBuffer(content).catch(() => undefined))?.mime ?? '';
  const isPicture = PICTURE_TYPES.includes(found);
  if (picture && !isPicture) throw new AppError('imageType');
  return {
    name: storedName(part.filename),
    content,
    // Anything else is served as bytes, so that no upload can run as a page of ours.
    contentType: isPicture ? found : 'application/octet-stream',
  };
}

/** Writes the file of an `upload` call to disk as it arrives. A refused or broken one leaves nothing. */
export async function streamUpload(
  { request }: CallContext,
  path: string,
  maxBytes: number,
): Promise<{ name: string; bytes: number }> {
  const part = request.isMultipart() ? await request.file({ limits: { fileSize: maxBytes } }) : undefined;
  if (!part) throw new AppError('fileMissing');
  try {
    await pipeline(part.file, createWriteStream(path, { flush: true }));
    if (part.file.truncated) throw new AppError('uploadTooLarge', { megabytes: maxBytes / 1e6 });
    const { size } = await stat(path);
    if (size === 0) throw new AppError('fileMissing');
    return { name: storedName(part.filename), bytes: size };
  } catch (error) {
    await discard(path);
    throw error;
  }
}
