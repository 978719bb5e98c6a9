import { z } from 'zod';

/** What changed. An event carries no data: a listener asks again, and gets what it may see. */
export const TOPICS = [
  'trade',
  'jobs',
  'templates',
  'session',
  'messages',
  'office',
  'content',
  'shop',
  'cart',
  'orders',
  'boards',
  'shortlists',
  'sources',
] as const;
export type Topic = (typeof TOPICS)[number];

export const serverEventSchema = z.object({ id: z.number(), topic: z.enum(TOPICS) });
export type ServerEvent = z.infer<typeof serverEventSchema>;
