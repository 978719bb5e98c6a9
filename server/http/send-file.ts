import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { CallContext } from './handlers.ts';

/** A `Content-Disposition` value in which any name stays a name. */
export function attachment(fileName: string): string {
  const ascii = fileName.replace(/[^\w .()-]/g, '_');
  const encoded = encodeURIComponent(fileName.toWellFormed()).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`;
}

function requestedRange(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (!first && !last) return undefined;
  if (!first) return { start: Math.max(0, size - Number(last)), end: size - 1 };
  return { start: Number(first), end: Math.min(size - 1, last ? Number(last) : Infinity) };
}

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
  const range = unchanged ? requestedRange(request.headers.range, size) : undefined;
  if (range && range.start > range.end) {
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
