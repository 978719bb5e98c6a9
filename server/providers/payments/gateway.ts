import type { IncomingHttpHeaders } from 'node:http';
import type { Currency } from '../../../contract/core/money.ts';

/** One attempt to pay an order. */
export interface Attempt {
  /** Ours, and unique: `PL` and 22 letters or digits. Providers echo it in answers and notifications. */
  reference: string;
  /** The provider's name for it, where `start` gave one. */
  providerId: string | null;
}

export interface PaymentRequest {
  reference: string;
  /** In minor units. */
  amount: number;
  currency: Currency;
  /** Shown to the payer. It may hold any text. */
  subject: string;
  notifyUrl: string;
  /** Where a provider's own page sends the payer, paid or not. */
  returnUrl: string;
  /** Milliseconds that it should stay payable. A provider with a longer minimum takes that. */
  lastsMs: number;
}

/** Money that has arrived for our merchant account, in the provider's own figures. */
export interface Receipt {
  /** The same in a notification and in a query, so that one payment is never counted twice. */
  transactionId: string;
  amount: number;
  /** In capitals. It may be one that we never asked for. */
  currency: string;
}

export type Standing =
  /** Not paid, and it still could be. */
  | { state: 'waiting'; declined?: true }
  /** The payer has paid and the provider has not yet decided, however long that takes. */
  | { state: 'processing' }
  /** It can never be paid. With a receipt, it was paid, and some or all of the money has gone back since. */
  | { state: 'closed'; declined?: true; receipt?: Receipt }
  | { state: 'paid'; receipt: Receipt };

export interface RefundRequest extends Attempt {
  receipt: Receipt;
  /** How much of it goes back, in minor units. */
  amount: number;
  /** Ours, and the same on every retry, so that asking again tells how it stands and never pays twice. */
  refundNo: string;
}

/** A payment that we have booked, and what we know of its refunds. */
export interface Booked extends Attempt {
  receipt: Receipt;
  receivedAt: number;
  /** Our own, and those that a notification or a statement named. */
  refundNos: string[];
  /** What staff found refunded by some time. It takes in any refund from before then that is named later. */
  recorded?: { amount: number; at: number };
  /** The total that a notification has just given as gone back. */
  heardRefunded?: number;
}

/** What has left a payment, whoever sent it back. These are totals, so reading them twice counts nothing twice. */
export interface Returns {
  /** At least this much was refunded. */
  refunded: number;
  /** Where a refund that was reported as done can still fail, or turn out to be a chargeback. */
  refundedAtMost?: number;
  /** The provider says that something was refunded, and not how much. */
  unexplained?: boolean;
  /** Absent where there are no disputes to read. `lost` is not a part of `refunded`. */
  disputes?: { open: number; lost: number };
}

export interface Notification {
  headers: IncomingHttpHeaders;
  /** Exactly as it came, since that is what was signed. */
  body: Buffer;
}

/** Without a receipt, it only says that the attempt is worth a query. */
export interface News {
  reference: string;
  receipt?: Receipt;
}

/** Money may have gone back. It names the payment in either way, and `returnsOf` tells how that stands now. */
export interface ReturnNews {
  returned: { reference: string } | { transactionId: string };
  refundNo?: string;
  heardRefunded?: number;
}

/** The signature or the merchant is wrong. Any other failure is worth sending again. */
export class ForgedNotification extends Error {}

/** A payment provider. Every method is safe to call twice, and throws when it cannot tell the answer. */
export interface Gateway {
  /** `url` is the page to open, or the text of the QR code. Throws `feeNotSupported` for an amount that is refused. */
  start(request: PaymentRequest): Promise<{ url: string; providerId: string | null }>;
  /** Where the payer only approves and we take the money, it is taken here if `mayCapture`. */
  query(attempt: Attempt, options: { mayCapture: boolean }): Promise<Standing>;
  /** Asks that it can no longer be paid. It never refunds, and it may come too late: query afterwards. */
  close(attempt: Attempt): Promise<void>;
  refund(request: RefundRequest): Promise<'done' | 'pending' | 'failed'>;
  returnsOf(payment: Booked): Promise<Returns>;
  /** The refunds of one day in China, where a payment's own cannot be listed. Nothing while that list is not ready. */
  refundsOn?(day: string): Promise<ReturnNews[] | undefined>;
  /** What is amiss in the merchant's account, in an operator's words. It changes nothing there. */
  inspect?(notifyUrl: string | undefined): Promise<string[]>;
  /** Gives nothing for a genuine notification that is about no attempt. */
  readNotification(notification: Notification): Promise<News | ReturnNews | undefined>;
  /** The body that tells the provider to stop sending it. */
  acknowledgement: string;
}
