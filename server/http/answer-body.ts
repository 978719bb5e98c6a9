import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { Call } from '../../contract/core/call.ts';
import { ENVELOPE_CODES } from '../../contract/core/envelope.ts';
import { inBatches } from '../db/index.ts';
import { mapInSlices } from '../../engine/runtime/turns.ts';

const [LONG, BATCH] = [1000, 50];

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();
const usedOnce = new WeakSet<z.ZodType>();

/** The same check as generated code, which takes a fraction of the time. It is made for a call's second answer, so no start waits for it. */
function compiled(schema: z.ZodType): z.ZodType {
  if (!usedOnce.has(schema)) {
    usedOnce.add(schema);
    return schema;
  }
  const known = compiledSchemas.get(schema) ?? z.compile(schema);
  compiledSchemas.set(schema, known);
  return known;
}

/** The member of an answer that is too long to check and write in one go. */
function longListOf({ output }: Call, result: unknown) {
  if (!(output instanceof z.ZodObject) || typeof result !== 'object' || result === null) return undefined;
  for (const [name, items] of Object.entries(result) as [string, unknown][]) {
    const schema: unknown = output.shape[name];
    if (Array.isArray(items) && items.length > LONG && schema instanceof z.ZodArray) return { name, items, schema };
  }
  return undefined;
}

/** Parsing drops whatever the contract does not name, so a handler cannot leak a column by accident. */
export async function answerBody(reply: FastifyReply, call: Call, result: unknown): Promise<unknown> {
  const envelopeOf = (output: unknown): object => ({
    code: ENVELOPE_CODES.ok,
    msg: null,
    ...(call.transport === 'spread' ? (output as object) : { data: output }),
  });
  const list = longListOf(call, result);
  if (!list) return envelopeOf(compiled(call.output).parse(result));
  const { name, items, schema } = list;
  const { [name]: empty, ...others } = call.output.parse({ ...(result as object), [name]: [] }) as Record<
    string,
    unknown
  >;
  // The list comes last, so it ends just before the closing brackets.
  const around = JSON.stringify(envelopeOf({ ...others, [name]: empty }));
  const end = around.lastIndexOf(']');
  let separator = '';
  const parts = await mapInSlices(inBatches(items, BATCH), (batch) => {
    const part = Buffer.from(separator + JSON.stringify(compiled(schema).parse(batch)).slice(1, -1));
    separator = ',';
    return part;
  });
  void reply.type('application/json; charset=utf-8');
  return Readable.from([around.slice(0, end), ...parts, around.slice(end)], { objectMode: false });
}
