import { both } from '../../../contract/platform/kit/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyStaff } from './notify.ts';

const REPORTS: Limit = { name: 'outage-reports', count: 1, windowMs: HOUR };
const MAX_REASON = 300;
const TITLES = {
  email: both('E-mail cannot be sent', '邮件无法发送'),
  phone: both('Text messages cannot be sent', '短信无法发送'),
};

/** Tells those who run the platform, in their message centre, once an hour for as long as sending fails. */
export async function reportOutage(workspace: Workspace, channel: keyof typeof TITLES, error: unknown): Promise<void> {
  if ((await tryToSpend(workspace, REPORTS, channel)) > 0) return;
  const reason = reasonOf(error).slice(0, MAX_REASON);
  await notifyStaff(workspace, 'system:config:edit', {
    title: TITLES[channel],
    content: both(
      `People are not getting their codes and notices. The cause: ${reason}`,
      `用户收不到验证码和通知。原因：${reason}`,
    ),
  });
}
