import { AppError } from '../../contract/catalogue.ts';
import { AMOUNT_FIELDS, IMPORT_FIELDS } from '../../contract/data/imports/index.ts';
import { textLiteral } from '../duckdb/index.ts';
import { findColumn } from './detect/given.ts';
import { hasRole, usedColumns, type Plan } from './detect/plan.ts';
import type { Role } from './layouts/roles.ts';
import { textSql } from './rows/table-reader.ts';
import type { Scratch } from './scratch.ts';

const SCALED: Record<(typeof AMOUNT_FIELDS)[number], Role[]> = {
  valueUsd: ['valueUsd', 'value'],
  value: ['valueUsd', 'value'],
  weightKg: ['weightKg', 'grossWeight'],
  quantity: ['quantity'],
};

/** Each option that a table was given, and whether it took effect there. */
async function optionsOf(scratch: Scratch, plan: Plan): Promise<[option: string, isApplied: boolean][]> {
  const { options, table, meanings, sources } = plan;
  const { map = {}, scale = {}, means = {}, only = {}, set = {} } = options;
  const used = usedColumns(plan);
  const found: [string, boolean][] = [];
  for (const field of IMPORT_FIELDS) {
    const name = map[field];
    if (name)
      found.push([`map ${field}=${name}`, set[field] === undefined && used.has(findColumn(table, name)?.index ?? -1)]);
  }
  for (const field of AMOUNT_FIELDS)
    if (scale[field]) found.push([`scale ${field}=${scale[field]}`, SCALED[field].some((role) => hasRole(plan, role))]);
  if (set.currency && hasRole(plan, 'valueUsd'))
    found.push([`set currency=${set.currency}`, sources.currency?.constant === 'USD' || hasRole(plan, 'value')]);
  if (set.currency && hasRole(plan, 'value')) found.push([`set currency=${set.currency}`, true]);
  for (const [key, meaning] of Object.entries(means))
    if (!/^rows:|:\*$/.test(key)) found.push([`means ${key}=${meaning}`, meanings.has(key)]);
  for (const [name, cell] of Object.entries(only)) {
    const column = findColumn(table, name);
    const rows =
      column &&
      (await scratch.count(
        `${table.grid.table} WHERE ${textSql(`coalesce(c${column.index}, '')`)} = ${textLiteral(cell)}`,
      ));
    found.push([`only ${name}=${cell}`, Boolean(rows)]);
  }
  if (options.sheet !== undefined) found.push([`sheet ${options.sheet}`, table.sheet !== null]);
  if (options.encoding !== undefined) found.push([`encoding ${options.encoding}`, table.book.encoding !== undefined]);
  return found;
}

/** An option may be meant for some of an import's tables only. One that none of them can take is a mistake. */
export async function refuseUnusedOptions(scratch: Scratch, plans: Plan[]): Promise<void> {
  const all = [];
  for (const plan of plans)
    for (const [option, isApplied] of await optionsOf(scratch, plan)) all.push({ plan, option, isApplied });
  for (const [option, uses] of Map.groupBy(all, (use) => use.option)) {
    // What a table with a question will take is not known yet.
    const isMoot = (plan: Plan): boolean => plan.questions.length > 0 && !/^(sheet|encoding|only)/.test(option);
    if (uses.some(({ plan, isApplied }) => isApplied || isMoot(plan))) continue;
    throw new AppError('optionUnused', { option, file: uses[0]?.plan.table.file.name ?? '' });
  }
  const forced = plans.filter(({ sources }) => sources.flow?.origin === 'option' && sources.flow.constant);
  for (const own of Map.groupBy(
    forced,
    ({ table, sources }) => `${table.file.key} ${sources.flow?.constant ?? ''}`,
  ).values()) {
    if (new Set(own.flatMap(({ statedFlows }) => statedFlows)).size < 2) continue;
    const where = [
      ...new Set(own.map(({ table, measure }) => measure?.name ?? table.sheet ?? table.header.titles.at(-1))),
    ];
    throw new AppError('fileHasTwoFlows', {
      file: own[0]?.table.file.name ?? '',
      where: where.slice(0, 6).join('", "'),
    });
  }
}
