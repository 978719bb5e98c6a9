import { z } from 'zod';
import { tariffSchema, type Tariff, type TariffOutcome } from '../../../contract/analysis/markets/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Db } from '../../db/index.ts';
import type { JobHandlers } from '../../jobs/index.ts';
import type { Requester } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';
import { askTariff, witsCodeOf } from './wits.ts';

export const TARIFF_JOB = 'tariffs';

export async function storedTariffs(db: Db, codes: string[]): Promise<Map<string, Tariff>> {
  const rows = await db.selectFrom('tariffs').selectAll().where('goods', '=', codes.join()).execute();
  return new Map(rows.map(({ country, tariff }) => [country, tariffSchema.parse(JSON.parse(tariff))]));
}

const inputSchema = z.object({ codes: z.array(z.string()), countries: z.array(z.string()) });

/** Each country's tariff is stored as it arrives. One that fails keeps what it had. */
export const tariffJob = ({ db, clock, events }: Workspace, wits: Requester): JobHandlers[typeof TARIFF_JOB] => ({
  restartable: true,
  async run(input, { signal, report }): Promise<TariffOutcome> {
    const { codes, countries } = inputSchema.parse(input);
    const outcome: TariffOutcome = { found: 0, unpublished: [], failed: [] };
    const byReporter = [...Map.groupBy(new Set(countries), witsCodeOf)];
    const thisYear = new Date(clock.now()).getUTCFullYear();
    for (const [at, [reporter, members]] of byReporter.entries()) {
      report(at / byReporter.length);
      try {
        const found = reporter ? await askTariff(wits, { reporter, codes, thisYear }, { signal }) : null;
        if (!found) outcome.unpublished.push(...members);
        else {
          const tariff = JSON.stringify(found);
          await db
            .insertInto('tariffs')
            .values(members.map((country) => ({ country, goods: codes.join(), tariff })))
            .onConflict((conflict) => conflict.columns(['country', 'goods']).doUpdateSet({ tariff }))
            .execute();
          outcome.found += members.length;
          await events.publish('trade');
        }
      } catch (error) {
        // Until one has arrived, the fault is likely the same for all.
        if (!(error instanceof AppError) || outcome.found === 0) throw error;
        outcome.failed.push(
          ...members.map((country) => ({ country, reason: { code: error.code, params: error.params } })),
        );
      }
    }
    return outcome;
  },
});
