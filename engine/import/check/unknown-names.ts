import { message } from '../../../contract/catalogue.ts';
import { COUNTRY_COLUMNS, FLOWS, WORLD } from '../../../contract/trade/fields.ts';
import { COUNTRY_CODES } from '../../runtime/iso-countries.ts';
import { roleFor } from '../detect/make-plan.ts';
import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import { isResidual } from '../values/places.ts';

/** Names the partners and reporters that are stored under no country's code. */
export async function noteUnknownNames(scratch: Scratch, plan: Plan, fileNo: number): Promise<void> {
  for (const field of COUNTRY_COLUMNS) {
    const roles = field === 'transit' ? [field] : FLOWS.flatMap((flow) => roleFor(plan, field, flow) ?? []);
    const source = roles[0] && plan.sources[roles[0]];
    if (!source || plan.layout?.verbatim) continue;
    const rows = await scratch.rows<{ name: string }>(
      `SELECT DISTINCT left(${field}, 60) AS name FROM ${STAGED}
       WHERE file_no = ${fileNo} AND ${field} <> '${WORLD}' ORDER BY name LIMIT 10000`,
    );
    const names = rows.map(({ name }) => name).filter((name) => !COUNTRY_CODES.includes(name) && !isResidual(name));
    const examples = names.slice(0, 5).join('; ');
    if (names.length > 0)
      plan.warnings.push(
        message('unknownCountries', { column: source.column?.name ?? field, count: names.length, examples }),
      );
  }
}
