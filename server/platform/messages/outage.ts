import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyStaff } from './notify.ts';

const REPORTS: Limit = { name: 'outage-reports', count: 1, windowMs: HOUR };
const MAX_REASON = 300;
const TITLES = TEXTS.messages.outage.titles;

/** Tells those who run the platform, in their message centre, once an hour for as long as sending fails. */
export async function reportOutage(workspace: Workspace, channel: keyof typeof TITLES, error: unknown): Promise<void> {
  if ((await tryToSpend(workspace, REPORTS, channel)) > 0) return;
  const reason = reasonOf(error).slice(0, MAX_REASON);
  await notifyStaff(workspace, 'system:config:edit', {
    title: TITLES[channel],
    content: fill(TEXTS.messages.outage.content, { reason }),
  });
}
