import { textLiteral } from '../../duckdb/index.ts';
import { namesShipments, type Plan } from '../detect/plan.ts';
import type { Role } from '../layouts/roles.ts';
import type { Scratch } from '../scratch.ts';
import { TOTAL_PATTERN } from '../values/vocabulary.ts';

const OF_TIME: Role[] = ['date', 'year', 'month', 'flow'];
const KEYS: Role[] = [...OF_TIME, 'reporter', 'partner', 'country', 'origin', 'destination', 'hs', 'product'];

/** A pivot table writes a year or a country only on the first of its rows. It holds for the others too. */
export async function fillOutline(scratch: Scratch, plan: Plan): Promise<void> {
  const { grid, isData, columns } = plan.table;
  if (namesShipments(plan) || plan.layout?.verbatim) return;
  const keys = KEYS.flatMap((role) => plan.sources[role]?.column?.index ?? []).sort((a, b) => a - b);
  for (const index of keys.slice(0, -1)) {
    const column = columns[index];
    if (!column?.sample[0] || column.sample.filter((cell) => !cell).length < Math.max(2, column.sample.length * 0.3))
      continue;
    const [cell, inner] = [`c${index}`, `c${keys.at(-1) ?? 0}`];
    const rows = `(SELECT *, lag(${cell}) OVER (ORDER BY line) AS before, line = max(line) OVER () AS is_last,
        last_value(${cell} IGNORE NULLS) OVER (ORDER BY line) AS above FROM ${grid.table} WHERE ${isData})`;
    const { repeats, recurs } = await scratch.row<{ repeats: boolean | null; recurs: boolean }>(
      `SELECT bool_or(${cell} = before) AS repeats, count(DISTINCT ${inner}) < count(${inner}) AS recurs FROM ${rows}`,
    );
    // An empty partner may be an unknown one, unless the same rows come again under each name.
    if (repeats || !(recurs || OF_TIME.some((role) => plan.sources[role]?.column === column))) continue;
    const isFooter = `is_last AND regexp_matches(concat(${keys.map((key) => `c${key}`).join(', ')}), ${textLiteral(`(?i)${TOTAL_PATTERN}`)})`;
    await scratch.run(
      `UPDATE ${grid.table} AS own SET ${cell} = above FROM ${rows} AS filled
       WHERE own.line = filled.line AND own.${cell} IS NULL AND own.line NOT IN (SELECT line FROM ${rows} WHERE ${isFooter})
         AND coalesce(${keys
           .filter((key) => key > index)
           .map((key) => `own.c${key}`)
           .join(', ')}, NULL) IS NOT NULL`,
    );
  }
}
