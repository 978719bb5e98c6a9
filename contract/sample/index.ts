import { z } from 'zod';
import { signInSchema } from '../accounts/auth/index.ts';
import { defineCall } from '../core/call.ts';

export const deliveredSchema = z.object({
  id: z.number(),
  channel: z.enum(['mail', 'sms']),
  to: z.string(),
  subject: z.string().nullable(),
  text: z.string(),
  attachments: z.array(z.object({ name: z.string(), bytes: z.number() })).optional(),
  receivedAt: z.number(),
});
export type Delivered = z.infer<typeof deliveredSchema>;

/** These let anyone into any account, so they answer only in the sample workspace, and only on its own computer. */
export const sampleCalls = {
  sampleInbox: defineCall({
    method: 'GET',
    path: '/system/sample/inbox',
    summary: 'In the sample: the mail and texts that its simulators received, newest first',
    access: 'public',
    input: z.object({}),
    output: z.array(deliveredSchema),
  }),
  sampleAccounts: defineCall({
    method: 'GET',
    path: '/system/sample/accounts',
    summary: 'In the sample: its fictional accounts',
    access: 'public',
    input: z.object({}),
    output: z.array(z.object({ userName: z.string(), nickName: z.string() })),
  }),
  sampleSignIn: defineCall({
    method: 'POST',
    path: '/system/sample/signIn',
    summary: 'In the sample: switches to one of its fictional accounts',
    access: 'public',
    input: z.object({ userName: z.string().max(64) }),
    output: signInSchema,
  }),
};
