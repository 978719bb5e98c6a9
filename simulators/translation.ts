import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { TEXTS } from '../contract/texts/index.ts';
import { listenOnLoopback, readBody, sendJson, type Listening } from './loopback.ts';

export interface TranslationSimulator extends Listening {
  apiKey: string;
}

const language = z.enum(['en', 'zh', 'zh-Hans']);
const text = z.string().min(1);
const requestSchema = z.object({
  q: z.union([text, z.array(text).min(1)]),
  source: language.or(z.literal('auto')),
  target: language,
  format: z.enum(['text', 'html']).default('text'),
  api_key: z.string().optional(),
});

/** Speaks LibreTranslate's one call. It knows no language, so it only marks each text as simulated. */
export async function startTranslationSimulator(): Promise<TranslationSimulator> {
  const apiKey = randomUUID();
  const listening = await listenOnLoopback(async (request, response) => {
    const asked = requestSchema.safeParse(JSON.parse(await readBody(request))).data;
    if (request.method !== 'POST' || request.url !== '/translate') {
      sendJson(response, 404, { error: 'Not found' });
    } else if (!asked) {
      sendJson(response, 400, { error: 'Invalid request' });
    } else if (asked.api_key !== apiKey) {
      sendJson(response, 403, { error: 'Invalid API key' });
    } else {
      const mark = TEXTS.simulators.translationMark[asked.target === 'en' ? 'en' : 'zh'];
      const draft = (one: string): string =>
        asked.format === 'html' ? one.replace(/<(p|h\d)>(?!<\/)/g, `$&${mark}`) : mark + one;
      sendJson(response, 200, { translatedText: Array.isArray(asked.q) ? asked.q.map(draft) : draft(asked.q) });
    }
  });
  return { ...listening, apiKey };
}
