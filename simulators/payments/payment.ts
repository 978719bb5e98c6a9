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
  madeAt: number;
}

export interface Dispute {
  id: string;
  amount: number;
  /** In an `inquiry` the payer's bank only asks, and no money moves. */
  state: 'inquiry' | 'open' | 'won' | 'lost';
}

/** Something that takes money out of a payment, or gives it back. */
export type Return = { refund: Refund } | { dispute: Dispute };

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
  disputes: Dispute[];
}

/** What the provider still holds of it, once the refunds in these states are taken off. */
export const leftOf = ({ charged, refunds }: Payment, states: RefundState[] = ['done']): number =>
  refunds.reduce((left, { amount, state }) => left - (states.includes(state) ? amount : 0), charged.amount);

export const disputedOf = ({ disputes }: Payment, ...states: Dispute['state'][]): number =>
  disputes.reduce((sum, { amount, state }) => sum + (states.includes(state) ? amount : 0), 0);

/** In full. */
export const isRefunded = (payment: Payment): boolean => leftOf(payment) === 0;
