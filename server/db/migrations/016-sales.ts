import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import type { Db } from '../../../engine/db/index.ts';
import { startsAtZero } from './columns.ts';

const COUNTS = {
  orders: ['simulated', 'voided', 'declined'],
  order_lines: ['credit', 'added_seats'],
  payment_attempts: ['simulated'],
  payments: ['simulated', 'refunded'],
  entitlements: ['added'],
};
const NUMBERS = {
  order_lines: ['starts_at', 'ends_at'],
  payments: ['refund_amount'],
  entitlements: ['first_id', 'records_before', 'most_records'],
};
const TEXTS = { payments: ['status_before'], entitlements: ['seated'] };

/** A renewal was known only by starting where its line's last term ended. */
async function linkRenewals(db: Db): Promise<void> {
  const firsts = new Map<string, number>();
  for (const term of await db.selectFrom('entitlements').selectAll().orderBy('id').execute()) {
    const holder = term.enterprise_id === null ? ['user', term.user_id] : ['enterprise', term.enterprise_id];
    const first_id = firsts.get(JSON.stringify([holder, term.item, term.valid_from]));
    if (first_id && term.item !== null && !term.trial)
      await db.updateTable('entitlements').set({ first_id }).where('id', '=', term.id).execute();
    if (!term.trial) firsts.set(JSON.stringify([holder, term.item, term.valid_until]), first_id ?? term.id);
  }
}

export async function sales({ db }: Connection): Promise<void> {
  const each = (columns: Record<string, string[]>) =>
    Object.entries(columns).flatMap(([table, names]) =>
      names.map((name) => [db.schema.alterTable(table), name] as const),
    );
  const steps = [
    ...each(COUNTS).map(([table, name]) => table.addColumn(name, 'bigint', startsAtZero)),
    ...each(NUMBERS).map(([table, name]) => table.addColumn(name, 'bigint')),
    ...each(TEXTS).map(([table, name]) => table.addColumn(name, 'text')),
  ];
  for (const step of steps) await step.execute();

  const isSample = sql`exists (select 1 from settings where name = 'sample')`;
  const carried = [
    sql`update payments set refunded = amount where status = 'refunded'`,
    sql`update payments set refund_amount = amount, status_before = 'attention' where status = 'refunding'`,
    // The payer's page is all that still tells a simulator or a test mode from a provider.
    sql`update payment_attempts set simulated = 1 where url like 'http://127.0.0.1:%' or url like 'http://localhost:%'
      or url like 'https://www.sandbox.paypal.com/%' or url like 'https://checkout.stripe.com/%/cs!_test!_%' escape '!'`,
    sql`update payments set simulated = 1
      where ${isSample} or reference in (select reference from payment_attempts where simulated = 1)`,
    sql`update orders set simulated = 1
      where id in (select order_id from payments where simulated = 1 and (counts = 1 or status = 'refunded'))
      and status = 'paid' and id not in (select order_id from payments where simulated = 0 and counts = 1)`,
    sql`update user_coupons set used = 0, order_id = null
      where order_id in (select id from orders where refunded_at is not null)`,
    sql`update orders set list_total = 0 where type = 'trial'`,
    sql`update order_lines set list_amount = 0 where order_id in (select id from orders where type = 'trial')`,
    sql`update orders set declined = 1 where type = 'trial' and status = 'canceled'
      and '/order/order-details/' || order_no in (select link from messages where title_en = 'Your trial was not approved')`,
    sql`update shop_rates set rate = 1 / rate where rate between 2 and 30`,
  ];
  for (const statement of carried) await statement.execute(db);
  await linkRenewals(db);
}
