import { AppError } from '../../contract/catalogue.ts';
import type { FieldPreview } from '../../contract/data/fields/index.ts';
import { fieldUsesIn, refTo, type FieldUse, type FieldRef } from '../../contract/trade/field-refs.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { mistake, nodesIn, parseFormula } from '../formula/index.ts';
import { IN_ORDER_OF_TIME, readRecords, runQuery, type Reader } from '../query/index.ts';
import { reasonOf } from '../runtime/errors.ts';
import { sql } from '../sql/index.ts';
import type { Catalogue } from './catalogue.ts';
import type { OwnField } from './entries.ts';

const SHOWN = 12;
const INPUTS_SHOWN = 4;

/** Only DuckDB knows what its patterns allow. They have no look-ahead and no back-reference, and so run in linear time. */
export async function refuseBadPatterns(reader: Reader, { definition }: OwnField): Promise<void> {
  const nodes = definition.kind === 'formula' ? nodesIn(parseFormula(definition.formula)) : [];
  for (const node of nodes) {
    const pattern = node.kind === 'call' && node.name === 'REGEXEXTRACT' ? node.args[1] : undefined;
    if (pattern?.kind !== 'text') continue;
    await reader.rows(sql`SELECT regexp_matches('', ${sql.text(pattern.value)})`).catch((error: unknown) => {
      const [, reason] = /^Invalid Input Error: (.*)/.exec(reasonOf(error)) ?? [];
      throw reason && !(error instanceof AppError) ? mistake(pattern, 'formulaBadPattern', { reason }) : error;
    });
  }
}

/** `own` is in the catalogue, and is not at fault. */
export async function previewField(catalogue: Catalogue, own: OwnField, filter: Filter): Promise<FieldPreview> {
  const { entries } = catalogue;
  const field = catalogue.describe({ name: own.name, kind: own.definition.kind, own });
  const ref = refTo(own.name);
  const readerFor = (...uses: [FieldRef, FieldUse][]): Reader =>
    catalogue.readerWith([...fieldUsesIn(filter), ...uses]);
  if (field.type === 'measure') {
    const reader = readerFor([ref, 'figure']);
    const { rows, total } = await runQuery(reader, { filter, by: ['year'], measures: [ref], sort: IN_ORDER_OF_TIME });
    const none = await runQuery(reader, { filter: { include: { flow: [null] } } });
    return { field, ref, total, values: rows.slice(-SHOWN), missed: none.total, misses: [], samples: [] };
  }

  const inputs = entries
    .usedBy(own)
    .slice(0, INPUTS_SHOWN)
    .map(({ name }) => refTo(name));
  const reader = readerFor(...[...inputs, ref].map((one): [FieldRef, FieldUse] => [one, 'value']));
  const by = own.definition.kind === 'lookup' ? inputs : ['description' as const, 'product' as const];
  const [found, missed, samples] = await Promise.all([
    runQuery(reader, { filter, by: [ref], top: SHOWN }),
    runQuery(reader, { filter: { ...filter, include: { ...filter.include, [ref]: [null] } }, by, top: SHOWN }),
    readRecords(reader, {
      filter,
      sort: [{ by: 'valueUsd', direction: 'desc' }],
      locale: 'en',
      offset: 0,
      limit: SHOWN,
    }),
  ]);
  return {
    field,
    ref,
    total: found.total,
    values: found.rows.filter(({ keys }) => keys[0] !== null),
    missed: missed.total,
    misses: missed.rows,
    samples: samples.rows,
  };
}
