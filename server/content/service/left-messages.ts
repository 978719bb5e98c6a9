import { AppError } from '../../../contract/catalogue.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import { leaveMessageResource, type serviceCalls } from '../../../contract/content/service/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { inTransaction } from '../../db/index.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource } from '../../platform/kit/index.ts';
import { notify, notifyStaff } from '../../platform/messages/index.ts';
import { queueMail } from '../../platform/outbox/index.ts';
import { openingOf } from './opening.ts';

const PER_CLIENT: Limit = { name: 'left-messages', count: 10, windowMs: HOUR };
const REPLY = TEXTS.service.notices.replied;

export function leftMessageHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const sendLeaveMsg: Handler<typeof serviceCalls.sendLeaveMsg> = async (
    { fullName, email, phone, companyName, content, locale = 'en' },
    context,
  ) => {
    await spend(workspace, PER_CLIENT, context.request.ip);
    await workspace.db
      .insertInto('left_messages')
      .values({
        user_id: context.visitor?.userId,
        full_name: fullName,
        email,
        phone,
        company_name: companyName,
        content,
        locale,
        status: 'untreated',
        created_at: workspace.clock.now(),
      })
      .execute();
    await notifyStaff(workspace, permissionOf(leaveMessageResource, 'edit'), {
      title: TEXTS.service.notices.messageLeft,
      content: openingOf(content),
      link: '/admin/leaveMsg?status=untreated',
    });
    await workspace.events.publish('office');
    return null;
  };

  const handlers = serveResource(workspace, leaveMessageResource, {
    ...tableSource(leaveMessageResource, 'left_messages'),
    actions: {
      updateLeaveMsgById: (id, { status, reply }, change) =>
        inTransaction(change.db, async (db) => {
          const left = await db.selectFrom('left_messages').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
          await db.updateTable('left_messages').set({ status, reply }).where('id', '=', id).execute();
          if (!reply || reply === left.reply) return;
          if (!left.user_id && !providers.mail) throw new AppError('replyUndeliverable', { field: 'reply' });
          if (left.user_id)
            await notify({ ...workspace, db }, left.user_id, { title: REPLY, content: both(reply, reply) });
          if (providers.mail)
            await queueMail({ ...workspace, db }, { to: left.email, subject: REPLY[left.locale], text: reply });
        }),
    },
  });
  return { ...handlers, sendLeaveMsg };
}
