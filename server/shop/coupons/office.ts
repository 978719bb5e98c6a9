import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { couponCodeResource, couponResource } from '../../../contract/shop/coupons/index.ts';
import { inBatches, inTransaction } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import { randomSerial } from '../../serial.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource, userLookup } from '../../platform/kit/index.ts';
import { takeFromRun } from './claims.ts';

const CODE_LENGTH = 12;
const NEEDED = {
  fullReduction: ['currency', 'amount', 'threshold'],
  directReduction: ['currency', 'amount'],
  discount: ['percent'],
} as const;

export function couponOffice(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(couponResource, 'coupons', { unique: ['code'], except: ['used'] });
  return {
    ...serveResource(workspace, couponResource, {
      ...table,
      rows: (db) =>
        table
          .rows(db)
          .select(sql`(select count(*) from user_coupons where coupon_id = coupons.id and used = 1)`.as('used')),
      lookups: { productIds: tableLookup('products') },
      add(values, change) {
        const { type, threshold } = values;
        const field = [...NEEDED[type], ...(threshold ? (['currency'] as const) : [])].find((name) => !values[name]);
        if (field) throw new AppError('valueRequired', { field });
        return table.add(
          {
            ...values,
            [type === 'discount' ? 'amount' : 'percent']: null,
            ...(type === 'directReduction' && { threshold: null }),
          },
          change,
        );
      },
      async edit(id, values, change) {
        await table.edit(id, values, change);
        const { claimed, circulation } = await change.db
          .selectFrom('coupons')
          .selectAll()
          .where('id', '=', id)
          .executeTakeFirstOrThrow();
        if (circulation < claimed) throw new AppError('circulationTooSmall', { claimed, field: 'circulation' });
      },
      actions: {
        openReceive: (id, values, change) => table.edit(id, values, change),
        code: (coupon_id, { count }, change) =>
          inTransaction(change.db, async (db) => {
            await takeFromRun(db, coupon_id, count);
            const rows = Array.from({ length: count }, () => ({
              code: randomSerial(CODE_LENGTH),
              coupon_id,
              created_at: change.now,
            }));
            for (const batch of inBatches(rows)) await db.insertInto('coupon_codes').values(batch).execute();
            return { text: rows.map(({ code }) => code.replace(/.{4}(?=.)/g, '$&-')).join('\n') };
          }),
      },
    }),
    ...serveResource(workspace, couponCodeResource, {
      ...tableSource(couponCodeResource, 'coupon_codes'),
      lookups: { couponId: tableLookup('coupons'), usedBy: userLookup },
    }),
  };
}
