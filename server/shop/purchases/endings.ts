import type { Workspace } from '../../workspace.ts';
import { membersOf } from './held.ts';

/** Makes open windows drop the records of lines that ended in the span. The server has refused them since the end. */
export async function announceEndings({ db, events }: Workspace, after: number, until: number): Promise<void> {
  const ended = await db
    .selectFrom('entitlements')
    .select(['user_id', 'enterprise_id'])
    .distinct()
    .where('valid_until', '>', after)
    .where('valid_until', '<=', until)
    .execute();
  const holders = new Set<number>();
  for (const { user_id, enterprise_id } of ended)
    for (const userId of enterprise_id === null ? [user_id] : await membersOf(db, enterprise_id)) holders.add(userId);
  for (const userId of holders) await events.publish('trade', { userId });
}
