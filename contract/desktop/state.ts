import { z } from 'zod';
import { localeSchema, messageSchema } from '../core/messages.ts';
import { filterSchema } from '../trade/query.ts';

export const preferencesSchema = z.object({ locale: localeSchema, theme: z.enum(['system', 'light', 'dark']) });
export type Preferences = z.infer<typeof preferencesSchema>;

/** A page of the app with its query string. A second slash or a backslash would name another host. */
export const pagePathSchema = z
  .string()
  .max(200_000)
  .regex(/^\/(?![/\\])\S*$/, 'Expected a path within the app');

export const MAX_NAME_LENGTH = 80;
export const nameSchema = z.string().trim().min(1).max(MAX_NAME_LENGTH);

export const workspaceSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]{1,64}$/),
  kind: z.enum(['local', 'sample', 'platform']),
  /** `null` for the default workspace and the sample, whose names are translated. */
  name: z.string().nullable(),
  /** A folder, or a platform's origin. */
  location: z.string(),
});
export type Workspace = z.infer<typeof workspaceSchema>;
export const DEFAULT_WORKSPACE_ID = 'default';
export const SAMPLE_WORKSPACE_ID = 'sample';

export const connectionSchema = z.discriminatedUnion('status', [
  /** `progress` is that of making the sample. */
  z.object({ status: z.literal('starting'), progress: z.number().nullable() }),
  z.object({ status: z.literal('online') }),
  /** It recovers by itself. */
  z.object({ status: z.literal('offline'), reason: messageSchema }),
  /** It waits for the user. */
  z.object({ status: z.literal('failed'), reason: messageSchema }),
]);
export type Connection = z.infer<typeof connectionSchema>;

export const LINK_GROUPS = ['red', 'orange', 'green', 'blue', 'violet'] as const;
export const linkGroupSchema = z.enum(LINK_GROUPS);
export type LinkGroup = z.infer<typeof linkGroupSchema>;

/** The part of a filter that linked windows share. */
export const linkedFilterSchema = filterSchema.pick({
  include: true,
  exclude: true,
  from: true,
  to: true,
  period: true,
  fiscalStart: true,
});
export type LinkedFilter = z.infer<typeof linkedFilterSchema>;

export const downloadSchema = z.object({
  id: z.uuid(),
  path: z.string(),
  name: z.string(),
  /** `preparing` while the server writes the export; `waiting` while a broken transfer is tried again. */
  status: z.enum(['queued', 'preparing', 'transferring', 'waiting', 'done', 'failed', 'canceled', 'missing']),
  /** Of the step in hand, from 0 to 1. */
  progress: z.number(),
  receivedBytes: z.number(),
  totalBytes: z.number().nullable(),
  bytesPerSecond: z.number().nullable(),
  secondsLeft: z.number().nullable(),
  records: z.number().nullable(),
  error: messageSchema.nullable(),
  createdAt: z.number(),
});
export type Download = z.infer<typeof downloadSchema>;

export function isActive({ status }: Pick<Download, 'status'>): boolean {
  return status === 'queued' || status === 'preparing' || status === 'transferring' || status === 'waiting';
}

export const MAX_LOGIN_LENGTH = 256;
export const proxyLoginSchema = z.strictObject({
  username: z.string().min(1).max(MAX_LOGIN_LENGTH),
  password: z.string().max(MAX_LOGIN_LENGTH),
});
export type ProxyLogin = z.infer<typeof proxyLoginSchema>;

/** `proxy` is its `host:port`. */
const proxyQuestionSchema = z.object({ proxy: z.string(), wasRefused: z.boolean() });
export type ProxyQuestion = z.infer<typeof proxyQuestionSchema>;

/** What one window knows of the app. */
export const desktopStateSchema = z.object({
  os: z.string(),
  preferences: preferencesSchema,
  /** `null` in the welcome window. */
  workspace: workspaceSchema.nullable(),
  connection: connectionSchema,
  /** Signed in with no keychain to keep the token, so the sign-in ends with the app. */
  tokenInMemoryOnly: z.boolean(),
  /** Started without Chromium's sandbox, as an AppImage is where the system denies it. */
  lacksSandbox: z.boolean(),
  proxyQuestion: proxyQuestionSchema.nullable(),
  linkGroup: linkGroupSchema.nullable(),
  workspaces: z.array(workspaceSchema),
  layouts: z.array(z.object({ name: z.string(), windows: z.number() })),
  downloads: z.array(downloadSchema),
});
export type DesktopState = z.infer<typeof desktopStateSchema>;
