import type { FastifyInstance, FastifyReply } from 'fastify';
import type { HttpConfig } from '../config.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // The grid and the charts style their elements inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

export const securityHeaders = ({ publicUrl }: HttpConfig): Record<string, string> => ({
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
  'permissions-policy': 'camera=(), microphone=(), geolocation=()',
  ...(publicUrl?.startsWith('https:') && { 'strict-transport-security': 'max-age=31536000' }),
});

export async function serveRenderer(app: FastifyInstance, rendererDir: string): Promise<void> {
  await app.register(import('@fastify/static'), { root: rendererDir, cacheControl: false });
  app.addHook('onSend', (request, reply, payload, done) => {
    // An asset's name holds a hash of its content.
    const immutable = request.url.startsWith('/assets/') && reply.statusCode === 200;
    if (!reply.hasHeader('cache-control')) {
      void reply.header('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'no-cache');
    }
    done(null, payload);
  });
}

/** The renderer routes by itself, so every page's address gets the same document. */
export function sendRendererPage(reply: FastifyReply): void {
  void reply.sendFile('index.html');
}
