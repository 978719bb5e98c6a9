import { z } from 'zod';
import { API_BASE, type Call } from '../../../contract/core/call.ts';
import { VERSION } from '../../../engine/runtime/version.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const DESCRIPTION = `An answer is {code, msg, data} with HTTP status 200. code is 200 when done, 401 without a valid token,
403 without the permission, and 500 for a refusal: msg is then a translation key, and params fills its placeholders.
Files and the event stream use plain HTTP statuses. Times are milliseconds since the epoch, and money is in minor units.`;

const ENVELOPE: Schema['properties'] = {
  code: { type: 'integer' },
  msg: { anyOf: [{ type: 'string' }, { type: 'null' }] },
  params: { type: 'object' },
};
const BINARY = { type: 'string', contentMediaType: 'application/octet-stream' };

/** A schema that refers to itself goes among the components, where its references can find it. */
function schemaOf(type: z.ZodType, io: 'input' | 'output', name: string, components: Record<string, Schema>): Schema {
  const { $schema, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  const text = JSON.stringify(schema);
  if (!text.includes('"$ref":"#')) return schema;
  const placed = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"#/components/schemas/${name}`)) as Schema;
  components[name] = placed;
  return { ...placed, $defs: undefined };
}

function requestOf({ method, path, transport }: Call, input: Schema): object {
  const inQuery = method === 'GET' || method === 'DELETE' || transport === 'upload';
  const fields = Object.entries(input.properties ?? {});
  const inPath = (name: string): boolean => path.split('/').includes(`:${name}`);
  const parameters = fields
    .filter(([name]) => inQuery || inPath(name))
    .map(([name, schema]) => ({
      name,
      in: inPath(name) ? 'path' : 'query',
      required: inPath(name) || (input.required ?? []).includes(name),
      schema,
    }));
  if (transport === 'upload') {
    return {
      parameters,
      requestBody: { content: { 'multipart/form-data': { schema: { type: 'object', properties: { file: BINARY } } } } },
    };
  }
  if (inQuery) return { parameters };
  const properties = input.properties && Object.fromEntries(fields.filter(([name]) => !inPath(name)));
  const schema = { ...input, properties, required: input.required?.filter((name) => !inPath(name)) };
  const type = transport === 'download' ? 'application/x-www-form-urlencoded' : 'application/json';
  return { parameters, requestBody: { content: { [type]: { schema } } } };
}

function answerOf({ transport = 'data' }: Call, output: Schema): object {
  if (transport === 'data' || transport === 'spread' || transport === 'upload') {
    const properties = { ...ENVELOPE, ...(transport === 'spread' ? output.properties : { data: output }) };
    return {
      description: 'The envelope',
      content: { 'application/json': { schema: { type: 'object', required: ['code'], properties } } },
    };
  }
  return { description: 'A plain body', content: { '*/*': { schema: BINARY } } };
}

export function openApiDocument(calls: Record<string, Call>): object {
  const paths: Record<string, object> = {};
  const schemas: Record<string, Schema> = {};
  for (const [name, call] of Object.entries(calls)) {
    const path = call.path.replace(/:(\w+)/g, '{$1}');
    const operation = {
      operationId: name,
      summary: call.summary,
      tags: [
        call.path
          .split('/')
          .slice(1, call.path.startsWith('/auth') ? 2 : 3)
          .join('/'),
      ],
      security: call.access === 'public' ? [] : [{ token: [] }],
      'x-access': call.access,
      ...requestOf(call, schemaOf(call.input, 'input', `${name}Input`, schemas)),
      responses: { 200: answerOf(call, schemaOf(call.output, 'output', `${name}Output`, schemas)) },
    };
    paths[path] = { ...paths[path], [call.method.toLowerCase()]: operation };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Portolan', version: VERSION, description: DESCRIPTION },
    servers: [{ url: API_BASE }],
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
