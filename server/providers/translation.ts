import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { MINUTE } from '../../engine/runtime/clock.ts';

export interface TranslationConfig {
  /** Where LibreTranslate, or a service that speaks its API, is mounted. */
  url: string;
  apiKey?: string;
}

export interface Translator {
  translate(texts: string[], target: Locale, format: 'text' | 'html', signal: AbortSignal): Promise<string[]>;
}

const answerSchema = z.object({ translatedText: z.array(z.string()) });
const refusalSchema = z.object({ error: z.string() });

export function libreTranslator({ url, apiKey }: TranslationConfig): Translator {
  const endpoint = new URL('translate', url.replace(/\/*$/, '/'));
  return {
    async translate(q, target, format, signal) {
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ q, source: target === 'zh' ? 'en' : 'zh', target, format, api_key: apiKey }),
        redirect: 'error',
        signal: AbortSignal.any([signal, AbortSignal.timeout(MINUTE)]),
      }).catch(() => undefined);
      const body: unknown = await response?.json().catch(() => undefined);
      const texts = answerSchema.safeParse(body).data?.translatedText;
      if (response?.ok && texts?.length === q.length) return texts;
      const reason = refusalSchema.safeParse(body).data?.error;
      if (!response || !reason) throw new AppError('translationUnreachable');
      const shown = apiKey ? reason.replaceAll(apiKey, '…') : reason;
      throw new AppError('translationRefused', { status: response.status, reason: shown.slice(0, 200) });
    },
  };
}
