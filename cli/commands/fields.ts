import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { AppError, isMessageCode, messageText } from '../../contract/catalogue.ts';
import { fieldCalls, lookupOfTable, rulesOfTable, type Draft, type Field } from '../../contract/data/fields/index.ts';
import { readPlainTable } from '../../engine/import/index.ts';
import { ownFieldsOf } from '../../server/data/entitlements/index.ts';
import { fieldScopeOf, listFields, ownNamed, removeField, saveField } from '../../server/data/fields/index.ts';
import type { Workspace } from '../../server/workspace.ts';
import { defineCommand, runInWorkspace, UsageError, type CommonOptions, type Outcome } from '../command.ts';
import { ownerOf } from '../folder.ts';
import { formatTable } from '../terminal.ts';

interface FieldsOptions extends CommonOptions {
  formula?: string;
  rules?: string;
  lookup?: string;
  on?: string;
  replace?: boolean;
  force?: boolean;
}

const OPTIONS_OF = { list: [], add: ['formula', 'rules', 'lookup', 'on', 'replace'], rename: [], remove: ['force'] };
const NAMES_OF = { list: 0, add: 1, rename: 2, remove: 1 };
type Action = keyof typeof NAMES_OF;

function actionOf(action: string, names: string[], options: FieldsOptions): Action {
  const known = (Object.keys(NAMES_OF) as Action[]).find((one) => one === action && NAMES_OF[one] === names.length);
  if (!known) throw new UsageError('Use: fields, fields add NAME, fields rename NAME NEW, or fields remove NAME.');
  const own: string[] = OPTIONS_OF[known];
  const stray = Object.values(OPTIONS_OF)
    .flat()
    .find((option) => option in options && !own.includes(option));
  if (stray) throw new UsageError(`--${stray} does not go with "fields ${known}".`);
  return known;
}

async function draftOf(
  { tempDir }: Workspace,
  { formula, rules, lookup, on }: FieldsOptions,
  signal: AbortSignal,
): Promise<Draft> {
  if ([formula, rules, lookup].filter((one) => one !== undefined).length !== 1)
    throw new UsageError('Give one of --formula, --rules and --lookup.');
  if ((lookup === undefined) !== (on === undefined)) throw new UsageError('--lookup and --on go together.');
  if (formula !== undefined) return { kind: 'formula', formula };
  const path = resolve(rules ?? lookup ?? '');
  const table = await readPlainTable({ tempDir, signal }, { key: path, name: basename(path), path });
  return on === undefined ? { kind: 'rules', rules: rulesOfTable(table) } : lookupOfTable(table, on.trim());
}

function checked(asked: { name: string; replaces?: string; definition: Draft }) {
  const { data, error } = fieldCalls.saveField.input.safeParse(asked);
  const reason = error?.issues[0]?.message ?? '';
  if (!data) throw isMessageCode(reason) ? new AppError(reason) : new UsageError(reason);
  return data;
}

function noteOn({ definition, sameAs, absent, fault }: Field): string {
  if (fault) return messageText(fault);
  if (definition?.kind === 'formula') return definition.formula;
  if (definition)
    return definition.kind === 'rules'
      ? `rules: ${definition.rules.length}`
      : `keys: ${definition.rowCount}, on ${definition.on}`;
  return sameAs ? `read as ${sameAs}` : absent ? 'in no file' : '';
}

const listing = (fields: Field[]): Outcome => ({
  json: { fields },
  text: formatTable(
    ['Name', 'Kind', 'Type', 'Unit', ''],
    fields.map((field) => [field.name, field.kind, field.type, field.unit, noteOn(field)]),
    5,
  ),
});

export function fieldsCommand(): Command {
  return defineCommand(
    'fields',
    "List the built-in fields, the files' columns and your own, or add, rename or remove one",
  )
    .argument('[action]', 'add NAME, rename NAME NEW, or remove NAME', 'list')
    .argument('[names...]')
    .option('--formula <text>', 'a computed field, or a measure if it uses SUM')
    .option('--rules <file>', 'categories, from a table with the columns "words" and "label"')
    .option('--lookup <file>', "the table's second column, where its first equals the field --on")
    .option('--on <field>', 'the field that a look-up matches')
    .option('--replace', 'define anew a field that exists')
    .option('--force', 'remove it although views, boards, watches or templates use it')
    .action((typed: string, names: string[], options: FieldsOptions) => {
      const action = actionOf(typed, names, options);
      const [name = '', newName = ''] = names;
      return runInWorkspace(options, async (workspace, signal) => {
        const scope = await fieldScopeOf(workspace, await ownerOf(workspace));
        if (action === 'list') return listing(await listFields(scope));
        if (action === 'remove') {
          await removeField(scope, name, options.force ?? false).catch((error: unknown) => {
            const isAsking = error instanceof AppError && error.code === 'fieldInUse';
            throw isAsking
              ? new UsageError(`${error.message} Pass --force to remove it all the same.`, error.code)
              : error;
          });
          return { json: { removed: name }, text: `Removed ${name}.` };
        }
        const asked =
          action === 'add'
            ? {
                name,
                replaces: options.replace ? name : undefined,
                definition: await draftOf(workspace, options, signal),
              }
            : {
                name: newName,
                replaces: name,
                definition: ownNamed(await ownFieldsOf(workspace.db, scope.userId), name).definition,
              };
        const field = await saveField(scope, checked(asked));
        return {
          json: { field },
          text: `Saved ${field.name}: ${[field.type, field.unit].filter(Boolean).join(', ')}.`,
        };
      });
    });
}
