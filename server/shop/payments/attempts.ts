import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { errorOf } from '../../../contract/client.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import type { PayMethod } from '../../../contract/core/money.ts';
import { providerOf, type OnlineMethod, type Gateway } from '../../providers/payments/index.ts';
import { PAY_RESULT_PAGE, paymentCalls, type PayAttempt } from '../../../contract/shop/payments/index.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import type { Tables } from '../../db/index.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { spend, type Limit } from '../../limits.ts';
import { randomSerial } from '../../serial.ts';
import {
  announce,
  linesOfOrder,
  moneyOf,
  payOptions,
  readOrder,
  refuseTwin,
  refuseUnlessPending,
  type OrderRow,
} from '../orders/index.ts';
import { noteDeclined } from './declined.ts';
import { settle, type Shop } from './settle.ts';
import { addressOf } from '../../providers/index.ts';

export type AttemptRow = Selectable<Tables['payment_attempts']>;

export const REFERENCE_PATTERN = /^PL[A-Z\d]{22}$/;
const QR_MS = 5 * MINUTE;
const LEAST_LEFT_MS = 20 * SECOND;
/** Longer than any provider lets a code or a page be paid. */
const WATCHED_MS = 7 * HOUR;
const STARTS: Limit = { name: 'pay', count: 60, windowMs: HOUR };

export function gatewayOf({ providers }: Shop, method: PayMethod): Gateway {
  const gateway = providers.gateways[method];
  if (!gateway) throw new AppError('payTypeNotOffered');
  return gateway;
}

/** Often while someone is waiting, and less often with age. */
const pauseAt = (ageMs: number): number => Math.min(Math.max(ageMs / 10, 5 * SECOND), ageMs > DAY ? HOUR : 10 * MINUTE);

/** Asks the provider how an attempt stands, settles it if it is paid, and closes it if it is no longer wanted. */
export async function checkAttempt(shop: Shop, attempt: AttemptRow, { wasTold = false } = {}): Promise<void> {
  const { db, clock } = shop.workspace;
  const { reference, method, order_id: orderId } = attempt;
  const now = clock.now();
  const update = db
    .updateTable('payment_attempts')
    .where('id', '=', attempt.id)
    .where('state', 'not in', ['paid', 'closed']);
  // Set before asking, so that a provider that is down is asked again later, for as long as it takes.
  await update.set({ checked_at: now, next_check_at: Math.round(now + pauseAt(now - attempt.created_at)) }).execute();
  const gateway = gatewayOf(shop, method);
  const named = { reference, providerId: attempt.provider_id };
  const isPending = (await readOrder(db, orderId)).status === 'pending';
  // What was declined is taken only on word that the payer approved again.
  const standing = await gateway.query(named, { mayCapture: isPending && (wasTold || !attempt.declined) });
  if ('receipt' in standing && standing.receipt) {
    const wasRefunded = standing.state === 'closed';
    await settle(shop, { ...standing.receipt, method, orderId, reference, receivedAt: now, wasRefunded });
  } else if ('declined' in standing && !attempt.declined) {
    await noteDeclined(shop, attempt);
  } else if (standing.state === 'processing') {
    await update.set({ state: 'processing' }).execute();
  } else if (standing.state === 'closed' || (attempt.state === 'closing' && now - attempt.expires_at > WATCHED_MS)) {
    await update.set({ state: 'closed', next_check_at: null }).execute();
  } else if (attempt.state !== 'closing' && (!isPending || attempt.expires_at <= now)) {
    await gateway.close(named);
    await update.set({ state: 'closing' }).execute();
  } else if (attempt.state === 'processing') {
    await update.set({ state: 'open' }).execute();
  }
}

/** A provider that cannot be reached is logged and asked again later. Tells whether it answered. */
export async function checkQuietly(shop: Shop, attempt: AttemptRow): Promise<boolean> {
  try {
    await checkAttempt(shop, attempt);
    return true;
  } catch (error) {
    shop.workspace.log(reasonOf(error), `asking ${attempt.method} about ${attempt.reference}`);
    return false;
  }
}

/** Asks about those of an order's attempts that were not asked about in the last `freshMs`. */
export async function checkOrder(shop: Shop, orderId: number, freshMs = 0): Promise<OrderRow & { answered: boolean }> {
  const { db, clock } = shop.workspace;
  const attempts = await db
    .selectFrom('payment_attempts')
    .selectAll()
    .where('order_id', '=', orderId)
    .where('next_check_at', 'is not', null)
    .execute();
  const due = attempts.filter(({ checked_at }) => freshMs === 0 || checked_at <= clock.now() - freshMs);
  const answers = await Promise.all(due.map((attempt) => checkQuietly(shop, attempt)));
  return { ...(await readOrder(db, orderId)), answered: answers.every(Boolean) };
}

export async function isProcessing({ workspace: { db } }: Shop, orderId: number): Promise<boolean> {
  return (
    (await db
      .selectFrom('payment_attempts')
      .select('id')
      .where('order_id', '=', orderId)
      .where('state', '=', 'processing')
      .executeTakeFirst()) !== undefined
  );
}

/** Throws unless the order can be paid this way now. It asks the providers first, so that nobody pays twice. */
export async function payableOrder(shop: Shop, orderId: number, method: PayMethod): Promise<OrderRow> {
  const { db, clock } = shop.workspace;
  const order = await checkOrder(shop, orderId);
  refuseUnlessPending(order);
  if (await isProcessing(shop, orderId)) throw new AppError('paymentProcessing');
  if ((order.expires_at ?? Infinity) <= clock.now()) throw new AppError('orderTimedOut');
  if (method !== 'offline' && (await moneyOf(db, order)).received > 0) throw new AppError('partlyPaid');
  const options =
    order.type === 'official' ? await payOptions(db, shop.providers, { ...order, userId: order.user_id }) : [];
  const option = options.find(({ payType }) => payType === method);
  if (!option) throw new AppError('payTypeNotOffered');
  if (option.fault) throw errorOf(option.fault);
  await refuseTwin(shop.workspace, order);
  return order;
}

async function newAttempt(
  shop: Shop,
  order: OrderRow,
  method: OnlineMethod,
  returnUrl: string,
  locale: Locale,
): Promise<{ url: string; expires_at: number }> {
  const { workspace, providers } = shop;
  const { db, clock } = workspace;
  await spend(workspace, STARTS, String(order.user_id));
  const now = clock.now();
  const orderMs = Math.max((order.expires_at ?? Infinity) - now, MINUTE);
  const lastsMs = Math.min(providerOf(method).by === 'code' ? QR_MS : HOUR, orderMs);
  const reference = `PL${randomSerial(22)}`;
  const earlier = db.updateTable('payment_attempts').where('order_id', '=', order.id).where('state', '=', 'open');
  await earlier.set({ expires_at: now, next_check_at: now }).execute();
  // Stored first: whatever happens next, a payment under this reference finds its order.
  const simulated = Number(providers.simulated?.includes(method) ?? false);
  const times = { created_at: now, expires_at: now + lastsMs, checked_at: 0 };
  await db
    .insertInto('payment_attempts')
    .values({ reference, order_id: order.id, method, state: 'open', simulated, ...times })
    .execute();
  const attempt = db.updateTable('payment_attempts').where('reference', '=', reference);
  try {
    const { url, providerId } = await gatewayOf(shop, method).start({
      reference,
      amount: order.total,
      currency: order.currency,
      subject: `${order.order_no} ${(await linesOfOrder(db, order.id)).map(({ title }) => title[locale]).join(', ')}`,
      notifyUrl: providers.publicUrl() + toHttpRequest(paymentCalls.payNotify, { payType: method }).url,
      returnUrl,
      lastsMs,
    });
    await attempt.set({ url, provider_id: providerId, next_check_at: now + pauseAt(0) }).execute();
    return { url, expires_at: times.expires_at };
  } catch (error) {
    // Nobody was given its address, so nobody can pay it.
    await attempt.set({ state: 'closed', next_check_at: null }).where('state', '=', 'open').execute();
    if (error instanceof AppError) throw error;
    workspace.log(reasonOf(error), `starting a payment with ${method}`);
    throw new AppError('paymentFailed');
  }
}

/** The order's open attempt by this method, or a new one. */
export async function startAttempt(
  shop: Shop,
  orderId: number,
  method: OnlineMethod,
  locale: Locale,
): Promise<PayAttempt> {
  const { db, clock } = shop.workspace;
  const order = await payableOrder(shop, orderId, method);
  const returnUrl = addressOf(shop.providers, locale, `${PAY_RESULT_PAGE}?orderNo=${order.order_no}`);
  const open = await db
    .selectFrom('payment_attempts')
    .select(['url', 'expires_at'])
    .where((row) => row.and({ order_id: orderId, method, state: 'open' }))
    .where('expires_at', '>', clock.now() + LEAST_LEFT_MS)
    .executeTakeFirst();
  const { url, expires_at } = open?.url
    ? { ...open, url: open.url }
    : await newAttempt(shop, order, method, returnUrl, locale);
  await db.updateTable('orders').set({ method }).where('id', '=', orderId).where('status', '=', 'pending').execute();
  await announce(shop.workspace, order);
  return { url, returnUrl, secondsLeft: Math.floor((expires_at - clock.now()) / SECOND) };
}
