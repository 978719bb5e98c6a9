import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';

export const menuRouteSchema = z.object({
  name: z.string(),
  /** Without a locale prefix. A child's path is relative to its folder's. */
  path: z.string(),
  hidden: z.boolean(),
  component: z.string(),
  redirect: z.string().optional(),
  alwaysShow: z.boolean().optional(),
  /** `icon` is a Blueprint icon name. */
  meta: z.object({ title: z.string(), icon: z.string(), noCache: z.boolean() }).optional(),
  get children() {
    return z.array(menuRouteSchema).optional();
  },
});
export type MenuRoute = z.infer<typeof menuRouteSchema>;

export const workspaceInfoSchema = z.object({
  /** `local` inside the desktop app, `platform` under `portolan serve`. */
  mode: z.enum(['local', 'platform']),
  /** Its data is fictional, and every window and export says so. */
  sample: z.boolean(),
  /** Whether people sign in and out here. A local workspace has only its owner. */
  accounts: z.boolean().default(true),
  /** Whether the sample's inbox and account switch are open to this client. */
  sampleTools: z.boolean().default(false),
  /** It takes no real money, and every page says so. The sample is one. */
  sandbox: z.boolean().default(false),
  version: z.string(),
});
export type WorkspaceInfo = z.infer<typeof workspaceInfoSchema>;

export const systemCalls = {
  workspaceInfo: defineCall({
    method: 'GET',
    path: '/system/workspace',
    summary: 'What kind of workspace this is',
    access: 'public',
    input: z.object({}),
    output: workspaceInfoSchema,
    reads: ['trade'],
  }),
  getRouters: defineCall({
    method: 'GET',
    path: '/system/menu/getRouters',
    summary: "The caller's sidebar menu",
    access: 'user',
    input: z.object({ locale: localeSchema.default('en') }),
    output: z.array(menuRouteSchema),
    reads: ['session'],
  }),
  openApi: defineCall({
    method: 'GET',
    path: '/openapi.json',
    summary: 'This API as an OpenAPI document',
    access: 'public',
    input: z.object({}),
    output: z.unknown(),
    transport: 'media',
  }),
  events: defineCall({
    method: 'GET',
    path: '/system/events',
    summary: 'Server-sent events, each a `ServerEvent` as JSON. `Last-Event-ID` resumes',
    access: 'user',
    input: z.object({}),
    output: z.unknown(),
    transport: 'media',
  }),
};
