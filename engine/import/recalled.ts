import { message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import { IMPORT_FIELDS, type FieldSource, type FileOptions } from '../../contract/data/imports/index.ts';
import type { Plan } from './detect/plan.ts';
import { orderShownBy } from './rows/dates.ts';

/** Every answer for the last file of this layout that served this one. */
export function recalledOf(plan: Plan, fields: FieldSource[]): FileOptions {
  const { options, remembered, meanings, sources, slots, warnings } = plan;
  const dates = sources.date?.column?.values ?? slots.flatMap(({ period }) => period ?? []);
  const { order, ambiguous } = orderShownBy(dates);
  const used = { ...plan.recalled };
  for (const { field, column, constant } of fields.filter(({ origin }) => origin === 'remembered')) {
    if (column === null) (used.set ??= {})[field] = constant ?? '';
    else (used.map ??= {})[field] = column;
  }
  if (remembered.dateOrder && !options.dateOrder && !order && ambiguous.length > 0)
    used.dateOrder = remembered.dateOrder;
  if (remembered.fiscalStart && !options.fiscalStart && warnings.some(({ code }) => code === 'fiscalYearsRead'))
    used.fiscalStart = remembered.fiscalStart;
  if (sources.currency?.origin === 'remembered' && sources.currency.constant)
    (used.set ??= {}).currency = sources.currency.constant;
  for (const [key, meaning] of meanings)
    if (remembered.means?.[key] === meaning && !options.means?.[key]) (used.means ??= {})[key] = meaning;
  for (const field of IMPORT_FIELDS)
    if (remembered.map?.[field] === null && !(field in { ...options.map, ...options.set }))
      (used.map ??= {})[field] = null;
  return used;
}

export function rememberedMessages({ map, set, means, scale, only, ...plain }: FileOptions): Message[] {
  const { dateOrder, fiscalStart, decimal, repeats } = plain;
  const listed = (choices: Record<string, string | number | null | undefined> = {}, prefix = ''): string[] =>
    Object.entries(choices).flatMap(([name, value]) => (value === undefined ? [] : `${prefix}${name}=${value ?? '–'}`));
  const choices = [
    ...listed({ ...map, ...set, ...means }),
    ...listed(scale, 'scale '),
    ...listed(only, 'only '),
    ...listed({ 'date order': dateOrder, 'fiscal start': fiscalStart, decimal, repeats }),
  ];
  return choices.length > 0 ? [message('mappingRemembered', { choices: choices.join(', ') })] : [];
}
