import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app } from 'electron';

const RENDERER_DIR = join(import.meta.dirname, '..', 'renderer');

/** Vite's server, under `npm run dev`. */
export const DEV_SERVER = app.isPackaged ? null : URL.parse(process.env.ELECTRON_RENDERER_URL ?? '');

const CONTENT_TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // Hot reload starts from an inline script, and listens on a socket.
  `script-src 'self'${DEV_SERVER ? " 'unsafe-inline'" : ''}`,
  `connect-src 'self'${DEV_SERVER ? ` ws://${DEV_SERVER.host}` : ''}`,
  // The grid and the charts style their elements inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "media-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

function respond(body: BodyInit | null, contentType: string | null | undefined, status = 200): Response {
  const headers = {
    'content-type': contentType ?? 'application/octet-stream',
    'content-security-policy': CONTENT_SECURITY_POLICY,
    'x-content-type-options': 'nosniff',
  };
  return new Response(body, { status, headers });
}

/** Serves the built renderer. It routes by itself, so every page's address gets the same document. */
export async function servePage(request: Request): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  if (DEV_SERVER) {
    const headers = { accept: request.headers.get('accept') ?? '*/*' };
    const answer = await fetch(DEV_SERVER.origin + pathname + search, { headers });
    return respond(answer.body, answer.headers.get('content-type'), answer.status);
  }
  // The URL parser has resolved every `..`, and the path is never decoded, so it cannot leave the folder.
  const file = /^\/assets\/[^\\]+$/.test(pathname) ? pathname : 'index.html';
  const content = await readFile(join(RENDERER_DIR, file)).catch(() => null);
  return respond(content, CONTENT_TYPES[extname(file)], content ? 200 : 404);
}
