import { message } from '../../../../contract/catalogue.ts';
import { WORLD } from '../../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { COUNTRY_CODES } from '../../iso-countries.ts';
import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { sameSql, setAside } from '../staging.ts';
import { countryGroup } from '../values/country-groups.ts';

export const TOLERANCE = 0.005;
/** Members that are further than this from a group's figure do not stand for it. */
const WIDEST_GAP = 0.5;
const SIDES = [
  ['partner', 'reporter'],
  ['reporter', 'partner'],
] as const;

/** Each name on one side of the trade, with the countries that it covers. */
async function placesOf(scratch: Scratch, rows: string, side: string) {
  const found = await scratch.rows<{ name: string }>(
    `SELECT DISTINCT ${side} AS name FROM ${rows} WHERE ${side} <> '${WORLD}' ORDER BY name`,
  );
  return found.map(({ name }) => {
    const holds = COUNTRY_CODES.includes(name) ? undefined : countryGroup(name);
    return { name, isGroup: holds !== undefined, codes: COUNTRY_CODES.filter(holds ?? ((code) => code === name)) };
  });
}

/** Sets aside groups such as "EU-28" beside their members. A reporter, or any group if `onlyIfEqual`, must equal them. */
export async function dropGroups(scratch: Scratch, plan: Plan, rows: string, onlyIfEqual: boolean): Promise<void> {
  for (const [side, other] of SIDES) {
    const pairs = (await placesOf(scratch, rows, side))
      .filter(({ isGroup }) => isGroup)
      .flatMap(({ name, codes }) => codes.map((code) => `(${textLiteral(name)}, '${code}')`));
    if (pairs.length === 0) continue;
    const keys = ['period', 'flow', other, 'goods', side];
    const gap = onlyIfEqual || side === 'reporter' ? TOLERANCE : WIDEST_GAP;
    const groups = scratch.newName('groups');
    await scratch.run(
      `CREATE TABLE ${groups} AS SELECT own.*, parts
       FROM (SELECT ${keys.join(', ')}, sum(amount) AS total FROM ${rows} GROUP BY ALL) AS own
       JOIN (SELECT period, flow, ${other}, goods, name AS ${side}, sum(amount) AS parts
         FROM ${rows} AS part JOIN (VALUES ${pairs.join(', ')}) AS members(name, code) ON code = part.${side}
         GROUP BY ALL) AS summed ON ${sameSql(keys, 'own', 'summed')}
       WHERE abs(parts - total) <= abs(total) * ${gap}`,
    );
    const ofGroups = `SELECT row_no FROM ${rows} AS own SEMI JOIN ${groups} ON ${sameSql(keys, 'own', groups)}`;
    await setAside(scratch, `row_no IN (${ofGroups})`, 'totals', 'totalOfParts');
    const [worst] = await scratch.rows<{ count: number; where: string; total: number; parts: number }>(
      `SELECT (count(*) OVER ())::DOUBLE AS count, round(total, 2) AS total, round(parts, 2) AS parts,
         concat_ws(', ', period, flow, reporter, partner, nullif(trim(goods, '[]'), '')) AS "where"
       FROM ${groups} WHERE abs(parts - total) > abs(total) * ${TOLERANCE} ORDER BY abs(parts - total) DESC, "where" LIMIT 1`,
    );
    if (worst) plan.warnings.push(message('partsDiffer', worst));
  }
}

/** Names the groups that stay although they share countries with other rows. */
export async function warnOfGroups(scratch: Scratch, plan: Plan, rows: string): Promise<void> {
  for (const [side] of SIDES) {
    const places = await placesOf(scratch, rows, side);
    const names = places
      .filter(({ isGroup }) => isGroup)
      .filter((group) =>
        places.some((place) => place !== group && place.codes.some((code) => group.codes.includes(code))),
      )
      .map(({ name }) => name);
    if (names.length > 0) plan.warnings.push(message('groupsOverlap', { groups: names.slice(0, 10).join('; ') }));
  }
}
