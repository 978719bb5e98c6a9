import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { isTimeZone, type Contact } from '../../../contract/content/leads/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import type { CallContext } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import { addressOf, type Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notify, type Notification } from '../../platform/messages/index.ts';
import { queueMail } from '../../platform/outbox/index.ts';

// A form sends mail to an address that nobody has proved, so both the client and the address are limited.
const PER_CLIENT: Limit = { name: 'forms-of-client', count: 60, windowMs: HOUR };
const PER_ADDRESS: Limit = { name: 'forms-of-address', count: 10, windowMs: HOUR };

export async function spendForm(workspace: Workspace, { request }: CallContext, email: string): Promise<void> {
  await spend(workspace, PER_CLIENT, request.ip);
  await spend(workspace, PER_ADDRESS, email);
}

/** The columns that every form has. */
export function senderColumns({ clock }: Workspace, contact: Contact, { visitor }: CallContext) {
  return {
    user_id: visitor?.userId ?? null,
    full_name: contact.fullName,
    email: contact.email,
    phone: contact.phone,
    company_name: contact.companyName,
    locale: contact.locale ?? 'en',
    created_at: clock.now(),
  };
}

export function refuseUnknownZone(timeZone: string): void {
  if (!isTimeZone(timeZone)) throw new AppError('timeZoneUnknown', { field: 'timeZone' });
}

/** By mail to the address on the form, and in the message centre if its sender was signed in. */
export async function tellSender(
  workspace: Workspace,
  providers: Providers,
  { user_id, email, locale }: { user_id: number | null; email: string; locale: Locale },
  notification: Notification,
): Promise<void> {
  if (user_id) await notify(workspace, user_id, notification);
  if (!providers.mail) return;
  const { title, content, link } = notification;
  const text = content[locale] + (link ? `\n\n${addressOf(providers, locale, link)}` : '');
  await queueMail(workspace, { to: email, subject: title[locale], text });
}
