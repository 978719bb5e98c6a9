import { z } from 'zod';
import { TOPICS } from '../core/events.ts';
import { messageSchema } from '../core/messages.ts';
import { desktopStateSchema, linkedFilterSchema, pagePathSchema } from './state.ts';

/** The parts of a page that the application menu opens. */
export const PANELS = ['palette', 'find', 'shortcuts', 'downloads', 'workspaces', 'connect', 'layouts'] as const;
export const panelSchema = z.enum(PANELS);
export type Panel = z.infer<typeof panelSchema>;

/** Every message from the main process to a window. */
export const desktopEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('state'), change: desktopStateSchema.partial() }),
  z.object({ type: z.literal('changed'), topic: z.enum(TOPICS) }),
  /** Somebody signed in or out, so nothing that the page holds may be shown any longer. */
  z.object({ type: z.literal('userChanged') }),
  /** The path has no locale prefix. */
  z.object({ type: z.literal('navigate'), path: pagePathSchema }),
  z.object({ type: z.literal('panel'), panel: panelSchema }),
  z.object({ type: z.literal('linkedFilter'), filter: linkedFilterSchema }),
  /** Files that the user named outside the page. Each URL serves its file once. */
  z.object({
    type: z.literal('files'),
    files: z.array(z.object({ url: z.string(), name: z.string(), lastModified: z.number() })),
  }),
  z.object({ type: z.literal('notice'), message: messageSchema, intent: z.enum(['success', 'warning', 'danger']) }),
]);
export type DesktopEvent = z.infer<typeof desktopEventSchema>;
export type DesktopEventOf<Type extends DesktopEvent['type']> = Extract<DesktopEvent, { type: Type }>;
