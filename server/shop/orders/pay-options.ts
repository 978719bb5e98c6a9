import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { toDecimal, type PayMethod } from '../../../contract/core/money.ts';
import { ONLINE_METHODS, providerOf } from '../../providers/payments/index.ts';
import { convert, type Exchange } from '../../../contract/shop/pricing/index.ts';
import type { PayOption } from '../../../contract/shop/orders/index.ts';
import type { Db } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { isOfMainland, shopSettings } from '../products/index.ts';

const TRANSFER = { payType: 'offline', by: 'transfer', icon: 'bank-account', provider: '' } as const;

/** The ways to pay that the platform has for a currency, each with the reason that this payer cannot use it. */
export async function payOptions(
  db: Db,
  { gateways }: Providers,
  bill: Exchange & { total?: number; userId?: number },
): Promise<PayOption[]> {
  const { currency, rate, total = Infinity, userId } = bill;
  const settings = await shopSettings(db);
  const minimum = convert(settings.card_minimum, rate);
  const faults: Partial<Record<PayMethod, Message | false>> = {
    paypal: (await isOfMainland(db, userId)) && message('paypalNotMainland'),
    card: total < minimum && message('belowCardMinimum', { minimum: toDecimal(minimum), currency }),
  };
  const online = ONLINE_METHODS.flatMap((payType) => {
    const { by, icon, name, currencies } = providerOf(payType);
    return gateways[payType] && currencies.includes(currency) ? { payType, by, icon, provider: name } : [];
  });
  const offered = (settings.transfer_en ?? settings.transfer_zh) ? [...online, TRANSFER] : online;
  return offered.map((offer) => ({ ...offer, fault: faults[offer.payType] || null }));
}

/** Refuses an order that its buyer could not pay, where one in CNY could be. */
export async function refuseUnpayable(
  db: Db,
  providers: Providers,
  bill: Exchange & { total: number; userId: number },
): Promise<void> {
  const isPayable = async (one: Parameters<typeof payOptions>[2]): Promise<boolean> =>
    (await payOptions(db, providers, one)).some(({ fault }) => !fault);
  if (bill.total === 0 || bill.currency === 'CNY' || (await isPayable(bill))) return;
  if (await isPayable({ currency: 'CNY', rate: 1, userId: bill.userId }))
    throw new AppError('payInOtherCurrency', { currency: bill.currency });
}
