import type { Locale, Translated } from '../../contract/core/messages.ts';
import { toDecimal } from '../../contract/core/money.ts';
import { escapeHtml, simulatorPage } from '../page.ts';
import type { Payment } from './payment.ts';

const TEXTS = {
  approve: { en: 'Approve', zh: '同意' },
  decline: { en: 'Decline', zh: '拒绝' },
  declined: { en: 'You declined. Nothing was paid.', zh: '您已拒绝，未支付任何款项。' },
  approved: { en: 'You have approved this payment. You can close this page.', zh: '您已同意付款，可以关闭此页面。' },
  pending: { en: 'This payment is being processed.', zh: '这笔付款正在处理中。' },
  paid: { en: 'Paid. You can close this page.', zh: '支付成功，可以关闭此页面。' },
  denied: { en: 'This payment failed.', zh: '这笔付款未成功。' },
  closed: { en: 'This payment is closed or has expired.', zh: '这笔付款已关闭或已过期。' },
} satisfies Record<string, Translated>;

export type PageState = Payment['state'] | 'declined';

export function payerPage(title: Translated, payment: Payment, state: PageState, locale: Locale): string {
  const { amount, currency } = payment.requested;
  const button = (choice: 'approve' | 'decline'): string =>
    `<button name="choice" value="${choice}">${TEXTS[choice][locale]}</button>`;
  const action =
    state === 'open'
      ? `<form method="post">${button('approve')}${button('decline')}</form>`
      : `<p role="status">${TEXTS[state][locale]}</p>`;
  const bill = `<p style="overflow-wrap: anywhere">${escapeHtml(payment.subject)}</p>
<h2>${escapeHtml(currency)} ${toDecimal(amount)}</h2>`;
  return simulatorPage(title[locale], bill + action, locale);
}
