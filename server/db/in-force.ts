import { sql } from 'kysely';

/** Whether a row that an order gave may be used now. It is kept but suspended while the order's payment is disputed. */
export const inForce = (table: 'entitlements' | 'memberships' | 'passes' | 'download_credits') =>
  sql<boolean>`not exists (select 1 from orders as disputed
    where disputed.id = ${sql.ref(`${table}.order_id`)} and disputed.disputed_at is not null)`;
