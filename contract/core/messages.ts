import { z } from 'zod';

export const LOCALES = ['en', 'zh'] as const;
export const localeSchema = z.enum(LOCALES);
export type Locale = z.infer<typeof localeSchema>;

export const translatedSchema = z.object({ en: z.string(), zh: z.string() });
export type Translated = z.infer<typeof translatedSchema>;

export const messageParamsSchema = z.record(z.string(), z.union([z.string(), z.number()]));
export type MessageParams = z.infer<typeof messageParamsSchema>;

/** An error, warning or note. The renderer translates `apiMsg.<code>`; the command line prints the English. */
export const messageSchema = z.object({ code: z.string(), params: messageParamsSchema });
export type Message = z.infer<typeof messageSchema>;

export const MESSAGE_PREFIX = 'apiMsg.';

export function fillPlaceholders(text: string, params: MessageParams): string {
  return text.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => String(params[name] ?? placeholder));
}
