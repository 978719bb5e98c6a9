import { messageText } from '../../../contract/catalogue.ts';
import { permits, type Permission } from '../../../contract/core/call.ts';
import type { Message, Translated } from '../../../contract/core/messages.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import { addressOf, type Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { queueMail } from '../outbox/index.ts';

export interface Notification {
  title: Translated;
  content: Translated;
  /** A page of the app, without a locale prefix. */
  link?: string;
}

/** Puts a message into a user's message centre. Given a transaction as `db`, it arrives only if that commits. Gives its id. */
export function notify(
  { db, clock, events }: Pick<Workspace, 'db' | 'clock' | 'events'>,
  userId: number,
  { title, content, link }: Notification,
): Promise<number> {
  return inTransaction(db, async (transaction) => {
    const { id } = await transaction
      .insertInto('messages')
      .values({
        user_id: userId,
        title_en: title.en,
        title_zh: title.zh,
        content_en: content.en,
        content_zh: content.zh,
        link,
        created_at: clock.now(),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await events.publish('messages', { userId, db: transaction });
    return id;
  });
}

/** For what happened while nobody was looking. It is listed among the alerts, and a desktop shows it as a notification. */
export function alertUser(workspace: Workspace, userId: number, notification: Notification): Promise<void> {
  return inTransaction(workspace.db, async (db) => {
    const messageId = await notify({ ...workspace, db }, userId, notification);
    await db.insertInto('alerts').values({ message_id: messageId }).execute();
    await workspace.events.publish('boards', { userId, db });
  });
}

export const inBothLanguages = (said: Message): Translated => ({ en: messageText(said), zh: messageText(said, 'zh') });

/** Also by mail, in the user's language, for what they should hear of without signing in. */
export async function notifyAndMail(
  workspace: Workspace,
  providers: Providers,
  userId: number,
  notification: Notification,
): Promise<void> {
  await notify(workspace, userId, notification);
  await mailNotification(workspace, providers, userId, notification);
}

/** Does nothing for a user without an address, or on a server without mail. */
export async function mailNotification(
  workspace: Workspace,
  providers: Providers,
  userId: number,
  notification: Notification,
): Promise<void> {
  const { email, locale } = await workspace.db
    .selectFrom('users')
    .select(['email', 'locale'])
    .where('id', '=', userId)
    .executeTakeFirstOrThrow();
  if (!email || !providers.mail) return;
  const { title, content, link } = notification;
  const address = link ? `\n\n${addressOf(providers, locale, link)}` : '';
  await queueMail(workspace, { to: email, subject: title[locale], text: content[locale] + address });
}

/** Those who hold a permission, and can sign in to use it. */
export async function staffWith(db: Db, permission: Permission): Promise<number[]> {
  const granted = await db
    .selectFrom('user_roles')
    .innerJoin('role_permissions', 'role_permissions.role', 'user_roles.role')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'permission'])
    .where((row) => row.and({ disabled: 0, must_activate: 0 }))
    .execute();
  return [...new Set(granted.filter((row) => permits([row.permission], permission)).map(({ user_id }) => user_id))];
}

/** Tells everyone who holds a permission of something that waits for them. */
export async function notifyStaff(
  workspace: Workspace,
  permission: Permission,
  notification: Notification,
): Promise<void> {
  for (const userId of await staffWith(workspace.db, permission)) await notify(workspace, userId, notification);
}
