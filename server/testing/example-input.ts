import { z } from 'zod';

/** For fields whose rule a schema alone does not tell. */
const BY_NAME = {
  email: 'walker@sample.example',
  phone: '+12025550188',
  code: '123456',
  vCode: '123456',
  roleKey: 'walked',
  path: '/walked',
  year: '2024',
  month: '2024-01',
  from: '2024-01',
  to: '2024-01',
  currency: 'EUR',
  regionId: 'BR',
};

function exampleOf(schema, name, ids) {
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return exampleOf(first, name, ids);
  if (schema.enum || 'const' in schema) return schema.enum?.[0] ?? schema.const;
  if (schema.type === 'object') {
    // Optional ids are filled in too, since they are how one would reach for another's rows.
    const wanted = Object.entries(schema.properties ?? {}).filter(
      ([key]) => schema.required?.includes(key) || /Ids?$/.test(key),
    );
    return Object.fromEntries(wanted.map(([key, part]) => [key, exampleOf(part, key, ids)]));
  }
  if (schema.type === 'array') return [exampleOf(schema.items, name.replace(/s$/, ''), ids)];
  if (schema.type === 'boolean') return true;
  if (schema.type === 'integer' || schema.type === 'number') {
    return Math.max(/^id$|Id$/.test(name) ? ids.number : 1, schema.minimum ?? 0);
  }
  if (schema.format === 'uuid') return ids.uuid;
  return BY_NAME[name] ?? (/^(id|k)$|(Id|No)$/.test(name) ? ids.text : 'walked');
}

/** A valid input for a call, which names the given ids wherever it takes one. */
export function exampleInput(call, ids) {
  return exampleOf(z.toJSONSchema(call.input, { io: 'input', unrepresentable: 'any' }), '', ids);
}
