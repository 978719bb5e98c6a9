export interface Money {
  /** In minor units. */
  amount: number;
  currency: string;
}

export type RefundState = 'done' | 'pending' | 'failed';

export interface Refund {
  id: string;
  /** The merchant's own number for it. */
  number: string;
  amount: number;
  state: RefundState;
}

/** What a merchant asked a provider to collect. */
export interface Bill {
  id: string;
  transactionId: string;
  reference: string;
  requested: Money;
  subject: string;
  notifyUrl: string;
  returnUrl?: string;
  cancelUrl?: string;
  expiresAt: number;
}

export interface Payment extends Bill {
  /** Only PayPal has `approved`. `denied` is how a pending payment fails. */
  state: 'open' | 'approved' | 'pending' | 'paid' | 'denied' | 'closed';
  /** What the provider reports. */
  charged: Money;
  /** The payer has opened its page, or scanned its code. */
  seen: boolean;
  /** The provider will keep the money pending until it is released. */
  held: boolean;
  refunds: Refund[];
}

/** What the provider still holds of it, once the refunds in these states are taken off. */
export const leftOf = ({ charged, refunds }: Payment, states: RefundState[] = ['done']): number =>
  refunds.reduce((left, { amount, state }) => left - (states.includes(state) ? amount : 0), charged.amount);

/** In full. */
export const isRefunded = (payment: Payment): boolean => leftOf(payment) === 0;
