import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { inBoth } from './tables.ts';

async function wordedAudit({ db }: Connection): Promise<void> {
  for (const name of inBoth('action', 'target', 'details', 'result'))
    await db.schema.alterTable('audit_log').addColumn(name, 'text').execute();
  // The rows that older entries were for have changed since, so those keep the words that they had.
  await sql`update audit_log set action_en = operation, action_zh = operation, details_en = input, details_zh = input,
    result_en = case when outcome = 'ok' then 'Done' else 'Refused: ' || outcome end,
    result_zh = case when outcome = 'ok' then '已完成' else '已拒绝：' || outcome end`.execute(db);
}

export async function accountsAndReview(connection: Connection): Promise<void> {
  await wordedAudit(connection);
}
