import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { create } from 'content-disposition';
import { parse } from 'range-parser';
import type { CallContext } from './handlers.ts';

/** What `range-parser` answers for a well-formed range that starts past the end. */
const UNSATISFIABLE = 2;

/** A `Content-Disposition` value. A client that knows only ASCII gets a name that any file system takes. */
export const attachment = (fileName: string): string =>
  create(fileName.toWellFormed(), { fallback: fileName.replace(/[^\w .()-]/g, '_') });

export interface Download {
  path: string;
  fileName: string;
  contentType: string;
  /** Changes when the content does, so that a resumed transfer cannot join two files. */
  version: string;
}

/** Sets the headers for a file, or for the one range of it that was asked for, and returns the body. */
export async function fileBody({ request, reply }: CallContext, download: Download): Promise<Readable | string> {
  const file = await open(download.path);
  const { size } = await file.stat();
  const etag = `"${download.version}"`;
  const unchanged = (request.headers['if-range'] ?? etag) === etag;
  const asked = parse(size, unchanged ? (request.headers.range ?? '') : '');
  const ranges = asked.type === 'bytes' ? asked.ranges : undefined;
  const range = ranges?.length === 1 ? ranges[0] : undefined;
  if (ranges?.length === 0 && asked.code === UNSATISFIABLE) {
    await file.close();
    void reply.status(416).header('content-range', `bytes */${size}`);
    return '';
  }
  if (range) void reply.status(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
  void reply.headers({
    etag,
    'accept-ranges': 'bytes',
    'content-type': download.contentType,
    'content-length': range ? range.end - range.start + 1 : size,
    'content-disposition': attachment(download.fileName),
  });
  return file.createReadStream(range);
}
