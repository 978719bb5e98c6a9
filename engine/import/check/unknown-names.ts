import { message } from '../../../contract/catalogue.ts';
import { COUNTRY_COLUMNS, FLOWS, WORLD } from '../../../contract/trade/fields.ts';
import { COUNTRY_CODES } from '../../runtime/iso-countries.ts';
import { roleFor } from '../detect/make-plan.ts';
import type { Plan, Source } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import { isResidual } from '../values/places.ts';

const MAX_NAMES = 10_000;

function sourceOf(plan: Plan, field: (typeof COUNTRY_COLUMNS)[number]): Source | undefined {
  const [role] = field === 'transit' ? [field] : FLOWS.flatMap((flow) => roleFor(plan, field, flow) ?? []);
  return role && !plan.layout?.verbatim ? plan.sources[role] : undefined;
}

/** Names the partners and reporters that are stored under no country's code. */
export async function noteUnknownNames(scratch: Scratch, sheets: { plan: Plan; fileNo: number }[]): Promise<void> {
  for (const field of COUNTRY_COLUMNS) {
    const plans = new Map(sheets.flatMap(({ plan, fileNo }) => (sourceOf(plan, field) ? [[fileNo, plan]] : [])));
    if (plans.size === 0) continue;
    const files = await scratch.rows<{ fileNo: number; names: string[] }>(
      `SELECT file_no AS fileNo, list(name ORDER BY name)[:${MAX_NAMES}] AS names
       FROM (SELECT DISTINCT file_no, left(${field}, 60) AS name FROM ${STAGED}
         WHERE file_no IN (${[...plans.keys()].join(', ')}) AND ${field} <> '${WORLD}') GROUP BY file_no`,
    );
    for (const { fileNo, names: all } of files) {
      const names = all.filter((name) => !COUNTRY_CODES.includes(name) && !isResidual(name));
      const plan = plans.get(fileNo);
      if (!plan || names.length === 0) continue;
      const column = sourceOf(plan, field)?.column?.name ?? field;
      plan.warnings.push(
        message('unknownCountries', { column, count: names.length, examples: names.slice(0, 5).join('; ') }),
      );
    }
  }
}
