import type { z } from 'zod';

export type Schema = z.core.JSONSchema.JSONSchema;

const MAX_DEPTH = 5;

/** A JSON schema as a TypeScript type, which reads more easily. */
export function schemaText(schema: Schema | boolean | undefined, indent = ''): string {
  if (typeof schema !== 'object') return 'any';
  const { properties, required = [], items, additionalProperties, enum: values, type } = schema;
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (schema.$ref || indent.length > 2 * MAX_DEPTH) return '…';
  if (alternatives) return alternatives.map((one) => schemaText(one, indent)).join(' | ');
  if (values ?? 'const' in schema) return (values ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (type === 'array') return `Array<${schemaText(Array.isArray(items) ? undefined : items, indent)}>`;
  if (!properties)
    return type === 'object' ? `Record<string, ${schemaText(additionalProperties, indent)}>` : String(type ?? 'any');
  const lines = Object.entries(properties).map(
    ([name, one]) => `${indent}  ${name}${required.includes(name) ? '' : '?'}: ${schemaText(one, `${indent}  `)}\n`,
  );
  return lines.length > 0 ? `{\n${lines.join('')}${indent}}` : '{}';
}
