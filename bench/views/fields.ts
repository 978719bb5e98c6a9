import { deepStrictEqual, ok } from 'node:assert';
import type { FieldRef } from '../../contract/trade/field-refs.ts';
import { isWanted, scaled } from '../options.ts';
import { QUALITIES, USES } from '../records.ts';
import { atMost, note, type Row } from '../row.ts';
import { serve } from '../server.ts';
import { inTurn, size } from '../timing.ts';
import { storedWorkspace } from '../workspace.ts';
import type { Table } from './asker.ts';
import { portolan } from './ours.ts';
import { oneProduct } from './selections.ts';
import { rankingView } from './views.ts';

/** The rarest words come first, so that most records try most rules. */
const RULES = QUALITIES.slice(0, 10)
  .flatMap((quality) => USES.slice(0, 10).map((use) => ({ words: `${quality} ${use}`, label: `${quality}, ${use}` })))
  .reverse();
const FORMULA = 'ROUND(NUMBER(REGEXEXTRACT([description], "(\\d+)x\\d+ mm")), -1)';

const FIELDS: Record<string, FieldRef> = {
  'a source column': '[Broker]',
  'a formula': '[Length]',
  '100 rules': '[Kind]',
};

/** The ranking's rows start with their key and their count of records. */
const recordsIn = ([, , ranking = []]: Table[]): number =>
  ranking.reduce((sum, [, records]) => sum + Number(records), 0);

/** A ranking view of one market by an own field, against the same view by partner. */
export async function fieldRows(): Promise<Row[]> {
  const count = scaled(10_000_000);
  await using server = await serve(await storedWorkspace(count));
  const owner = await server.signIn('owner');
  await owner.call('saveField', { name: 'Length', definition: { kind: 'formula', formula: FORMULA } });
  await owner.call('saveField', { name: 'Kind', definition: { kind: 'rules', rules: RULES } });
  const ask = portolan(owner);

  const rows: Row[] = [];
  for (const [title, field] of Object.entries(FIELDS)) {
    const name = `View of one product and country by ${title}, against by partner, ${size(count)} records`;
    if (!isWanted(name)) continue;
    const { ratio, detail } = await inTurn({
      runs: 7,
      warmUps: 1,
      ours: (run) => rankingView(field)(ask, oneProduct(run)),
      baseline: (run) => rankingView('partner')(ask, oneProduct(run)),
      check(ours, baseline) {
        ok(ours[2] && ours[2].length > 10, `${field} has too few values`);
        deepStrictEqual(recordsIn(ours), recordsIn(baseline));
      },
    });
    note(`${name}: ${detail}`);
    rows.push(atMost(name, ratio, 2, detail));
  }
  return rows;
}
