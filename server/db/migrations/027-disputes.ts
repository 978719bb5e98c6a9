import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { startsAtZero } from './columns.ts';

export async function disputes({ db }: Connection): Promise<void> {
  const payments = db.schema.alterTable('payments');
  const steps = [
    ...['disputed', 'charged_back', 'accepted_back', 'recorded', 'revision'].map((name) =>
      payments.addColumn(name, 'bigint', startsAtZero),
    ),
    payments.addColumn('refund_nos', 'text'),
    payments.addColumn('recorded_at', 'bigint'),
    payments.addColumn('reviewed_at', 'bigint'),
    payments.addColumn('next_review_at', 'bigint'),
    db.schema.createIndex('payments_by_next_review').on('payments').column('next_review_at'),
    db.schema.alterTable('payment_attempts').addColumn('declined', 'integer', startsAtZero),
    db.schema.alterTable('orders').addColumn('disputed_at', 'bigint'),
    db.schema.alterTable('orders').addColumn('by_chargeback', 'integer', startsAtZero),
    db.schema.alterTable('tokens').addColumn('id_token', 'text'),
  ];
  for (const step of steps) await step.execute();
  await sql`update payments set refund_nos = '["' || refund_no || '"]' where refund_no is not null`.execute(db);
  // Whatever went back unnoticed before is found at the first start.
  await sql`update payments set next_review_at = received_at where method != 'offline' and simulated = 0`.execute(db);
}
