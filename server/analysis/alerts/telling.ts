import type { Watched, WatchRules } from '../../../contract/analysis/alerts/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { mailNotification, notify } from '../../platform/messages/index.ts';
import type { Fact } from './facts.ts';
import type { Told } from './memory.ts';
import type { Revision, Step } from './changes.ts';
import { alertText, withdrawalText } from './wording.ts';
import { MESSAGES, type AppError } from '../../../contract/catalogue.ts';

interface Watch {
  user_id: number;
  name: string;
  path: string;
  watched: Watched;
  rules: WatchRules;
}

/** Rewrites an alert, or deletes it if nothing of it holds. Says whether its user may have acted on it. */
async function rewrite({ db }: Workspace, { watched }: Watch, { told }: Revision): Promise<boolean> {
  const unseen = await db
    .selectFrom('messages')
    .innerJoin('alerts', 'message_id', 'id')
    .select('id')
    .where((row) => row.and({ id: told.messageId, read: 0, announced: 0 }))
    .executeTakeFirst();
  const { en, zh } = alertText(told.facts, watched);
  await (told.facts.length > 0
    ? db.updateTable('messages').set({ content_en: en, content_zh: zh }).where('id', '=', told.messageId).execute()
    : db.deleteFrom('messages').where('id', '=', told.messageId).execute());
  return !unseen || told.wasMailed;
}

/** Mends earlier alerts and sends the new one, which it gives. `workspace.db` is the transaction that stores the memory. */
export async function tell(workspace: Workspace, providers: Providers, watch: Watch, step: Step): Promise<Told[]> {
  const { db, events } = workspace;
  const { user_id: userId, name, path: link, watched, rules } = watch;
  const { news, revisions } = step;
  const withdrawn: Fact[][] = [];
  for (const revision of revisions) if (await rewrite(workspace, watch, revision)) withdrawn.push(revision.withdrawn);
  if (withdrawn.flat().length > 0) {
    const title = fill(TEXTS.alerts.withdrawnTitle, { name });
    const notice = { title, content: withdrawalText(withdrawn.flat()), link };
    await notify(workspace, userId, notice);
    if (revisions.some((revision) => revision.told.wasMailed && revision.withdrawn.length > 0))
      await mailNotification(workspace, providers, userId, notice);
  }
  if (revisions.length > 0) await events.publish('messages', { userId, db });
  if (news.length === 0) return [];

  const alert = { title: fill(TEXTS.alerts.title, { name }), content: alertText(news, watched), link };
  const messageId = await notify(workspace, userId, alert);
  await db
    .insertInto('alerts')
    .values({ message_id: messageId, announced: Number(step.isRepeat) })
    .execute();
  if (rules.mail) await mailNotification(workspace, providers, userId, alert);
  await events.publish('boards', { userId, db });
  return [{ messageId, threshold: rules.threshold, wasMailed: rules.mail, facts: news }];
}

/** Silence would read as "no news". */
export async function tellUnchecked(
  workspace: Workspace,
  { user_id, name, path }: Pick<Watch, 'user_id' | 'name' | 'path'>,
  { code, params }: AppError,
): Promise<void> {
  await notify(workspace, user_id, {
    title: fill(TEXTS.alerts.uncheckedTitle, { name }),
    content: fill(MESSAGES[code], params),
    link: path,
  });
}
