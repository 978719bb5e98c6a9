import type { Locale, Translated } from '../../contract/core/messages.ts';
import { toDecimal } from '../../contract/core/money.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { escapeHtml, simulatorPage } from '../page.ts';
import type { Payment } from './payment.ts';

export type PageState = Payment['state'] | 'declined';

export function payerPage(title: Translated, payment: Payment, state: PageState, locale: Locale): string {
  const { amount, currency } = payment.requested;
  const button = (choice: 'approve' | 'decline'): string =>
    `<button name="choice" value="${choice}">${TEXTS.simulators.payer[choice][locale]}</button>`;
  const action =
    state === 'open'
      ? `<form method="post">${button('approve')}${button('decline')}</form>`
      : `<p role="status">${TEXTS.simulators.payer[state][locale]}</p>`;
  const bill = `<p style="overflow-wrap: anywhere">${escapeHtml(payment.subject)}</p>
<h2>${escapeHtml(currency)} ${toDecimal(amount)}</h2>`;
  return simulatorPage(title[locale], bill + action, locale);
}
