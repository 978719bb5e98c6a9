import { z } from 'zod';
import type { Call, Permission } from '../../core/call.ts';
import type { Topic } from '../../core/events.ts';
import { localeSchema, translatedSchema, type Translated } from '../../core/messages.ts';
import { pageFields } from '../../core/paging.ts';
import { rowSchemaOf, schemaOf, type Fields, type Id, type Row } from './fields.ts';

export const MAX_EXPORTED_ROWS = 50_000;

export type Ability = 'add' | 'edit' | 'remove';

/** A button on a row, or above the list, that asks for its fields and makes one call. */
export interface Action<Set extends Fields = Fields> {
  label: Translated;
  /** Says what will happen, in the dialog that asks. */
  explanation: Translated;
  method?: 'POST' | 'PUT';
  /** The last part of its permission. */
  verb?: string;
  /** Instead, a permission of another list. */
  permission?: Permission;
  fields: Set;
  danger?: true;
  /** It belongs to the list and takes no id. */
  whole?: true;
  when?: (row: Row) => boolean;
  /** Its dialog starts with what the server says holds now, and asks again when one of these fields changes. */
  draftBy?: string[];
}

/** A list in the back office. Its calls, its page, its menu entry and its permissions all come from this. */
export interface Resource<
  Form extends Fields = Fields,
  Actions extends Record<string, Action> = Record<string, Action>,
> {
  /** Its calls are named after it, and its page is `/admin/<name>`. */
  name: string;
  path: `/${string}`;
  /** Where the specification names the list call, the last part of its path. */
  listPath?: string;
  /** Its permissions are this, followed by `list`, `query`, `export`, `add`, `edit`, `remove` or an action's verb. */
  permission: `${string}:${string}`;
  title: Translated;
  /** A Blueprint icon, and the menu folder. */
  icon: string;
  folder: string;
  id: string;
  idIsText?: true;
  /** Where customers see a row. */
  page?: (id: Id) => string;
  columns: Fields;
  /** The columns that name a row in dialogs and in the audit log. Without them, its first texts, references and amounts do. */
  namedBy?: string[];
  /** The list's first order. Without one, the newest row comes first. */
  order?: { by: string; direction: 'asc' | 'desc' };
  form: Form;
  can: readonly Ability[];
  actions: Actions;
  /** What everyone must ask for again after a change, besides the back office's own lists. */
  changes?: readonly Topic[];
}

export function defineResource<Form extends Fields, Actions extends Record<string, Action>>(
  resource: Resource<Form, Actions>,
): Resource<Form, Actions> {
  return resource;
}

export const EVERY_ABILITY = ['add', 'edit', 'remove'] as const;

export const optionSchema = z.object({ value: z.union([z.string(), z.number()]), label: translatedSchema });
export type Option = z.infer<typeof optionSchema>;

/** By column, then by id: the names of the rows that the listed ones refer to. */
export const labelsSchema = z.record(z.string(), z.record(z.string(), translatedSchema));
export type Labels = z.infer<typeof labelsSchema>;

export interface Listing {
  total: number;
  rows: Row[];
  labels: Labels;
}

/** Something for staff to copy, such as new codes. */
export const actionResultSchema = z.object({ text: z.string() }).nullable();
export type ActionResult = z.infer<typeof actionResultSchema>;

const typed = z
  .string()
  .trim()
  .max(200)
  .refine((text) => !text.includes('\0'));
const moment = z.coerce.number().int().min(0).max(32e12).optional();

export const listQuerySchema = z.object({
  keyword: typed.optional(),
  orderByColumn: z.string().optional(),
  isAsc: z.enum(['asc', 'desc', 'ascending', 'descending']).optional(),
  /** A span of the list's first time column, in milliseconds. */
  'params[beginTime]': moment,
  'params[endTime]': moment,
});
export type ListQuery = z.infer<typeof listQuerySchema> & Record<string, unknown>;

export const callName = ({ name }: Resource, operation: string): string =>
  name + operation.charAt(0).toUpperCase() + operation.slice(1);

export const permissionOf = ({ permission }: Resource, verb: string): Permission => `${permission}:${verb}`;

export function actionPermission(resource: Resource, { permission, verb = 'edit' }: Action): Permission {
  return permission ?? permissionOf(resource, verb);
}

export function editableFields({ form }: Resource): Fields {
  return Object.fromEntries(Object.entries(form).filter(([, field]) => !field.fixed));
}

function listInput({ id, columns }: Resource) {
  const queried = Object.entries(columns).filter(([, { computed }]) => !computed);
  const filters = queried.filter(([, { kind }]) => ['text', 'choice', 'flag', 'ref'].includes(kind));
  return listQuerySchema.extend({
    ...Object.fromEntries(filters.map(([name]) => [name, typed.optional()])),
    orderByColumn: z.enum([id, ...queried.map(([name]) => name)]).optional(),
  });
}

export function callsOf(resource: Resource): Record<string, Call> {
  const { path, id, columns, form, can, actions, changes = [] } = resource;
  const noun = resource.title.en.toLowerCase();
  const row = rowSchemaOf(id, columns);
  const byId = z.object({ [id]: resource.idIsText ? typed.min(1) : z.coerce.number().int().min(1) });
  const shown = byId.extend({
    version: typed.optional().describe('Of the row as it was read. If the row has changed since, the call is refused'),
  });
  const read = (tail: string, verb: string) =>
    ({ method: 'GET', path: `${path}/${tail}`, access: permissionOf(resource, verb), reads: ['office'] }) as const;
  const write = (verb: string) =>
    ({ path, access: permissionOf(resource, verb), output: z.null(), changes: ['office', ...changes] }) as const;

  const changing: Record<Ability, Call> = {
    add: { ...write('add'), method: 'POST', summary: `Adds to the ${noun}`, input: schemaOf(form), output: byId },
    edit: {
      ...write('edit'),
      method: 'PUT',
      summary: `Changes the given fields of one of the ${noun}`,
      input: schemaOf(editableFields(resource)).partial().extend(shown.shape),
    },
    remove: {
      ...write('remove'),
      method: 'DELETE',
      path: `${path}/:${id}`,
      summary: `Deletes one of the ${noun}`,
      input: shown,
    },
  };
  const operations: Record<string, Call> = {
    list: {
      ...read(resource.listPath ?? 'list', 'list'),
      summary: `A page of the ${noun}. A text filter matches anywhere in the text`,
      input: listInput(resource).extend(pageFields),
      output: z.object({ total: z.number(), rows: z.array(row), labels: labelsSchema }),
      transport: 'spread',
    },
    get: { ...read(`:${id}`, 'query'), summary: `One of the ${noun}`, input: byId, output: row },
    options: {
      ...read('options', 'list'),
      summary: `What a field of the ${noun} can refer to`,
      input: z.object({ field: typed, keyword: typed.default('') }),
      output: z.array(optionSchema),
    },
    export: {
      ...read('export', 'export'),
      summary: `The ${noun} that a filter selects, as a workbook`,
      input: listInput(resource).extend({ locale: localeSchema.default('en') }),
      output: z.unknown(),
      transport: 'media',
      isDownload: true,
    },
    ...Object.fromEntries(can.map((ability) => [ability, changing[ability]])),
  };
  for (const [name, action] of Object.entries(actions)) {
    const { method = 'POST', explanation, fields, whole, draftBy } = action;
    const input = schemaOf(fields).extend(whole ? {} : shown.shape);
    operations[name] = {
      ...write('edit'),
      access: actionPermission(resource, action),
      method,
      path: `${path}/${name}`,
      summary: explanation.en,
      input,
      output: actionResultSchema,
    };
    if (!draftBy) continue;
    operations[`${name}Draft`] = {
      ...read(`${name}/draft`, 'query'),
      access: actionPermission(resource, action),
      summary: `What "${action.label.en}" starts with`,
      input: byId.extend(Object.fromEntries(draftBy.map((field) => [field, typed.optional()]))),
      output: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
    };
  }
  return Object.fromEntries(
    Object.entries(operations).map(([operation, call]) => [callName(resource, operation), call]),
  );
}
