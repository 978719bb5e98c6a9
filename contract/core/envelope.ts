import { z } from 'zod';
import type { Call, OutputOf } from './call.ts';
import { messageParamsSchema } from './messages.ts';

export const ENVELOPE_CODES = { ok: 200, unauthorized: 401, forbidden: 403, failed: 500, warning: 601 } as const;

/** Every JSON answer. `msg` is a translation key, and `params` fill its placeholders. */
export const envelopeSchema = z.looseObject({
  code: z.number(),
  msg: z.string().nullish(),
  params: messageParamsSchema.optional(),
  data: z.unknown().optional(),
});
export type Envelope = z.infer<typeof envelopeSchema>;

/** The output that a successful envelope carries. */
export function unwrapEnvelope<C extends Call>(call: C, envelope: Envelope): OutputOf<C> {
  return call.output.parse(call.transport === 'spread' ? envelope : (envelope.data ?? null)) as OutputOf<C>;
}
