import { useSyncExternalStore } from 'react';
import { currencySchema, type Currency } from '../../contract/core/money.ts';
import { createEmitter } from './host/emitter.ts';
import { useCall } from './api/index.ts';
import { useAssistance } from './assistance.ts';
import { useLocale } from './i18n.ts';
import { stored } from './storage.ts';

const chosen = stored<Currency | null>('currency', currencySchema, null);
const changes = createEmitter<Currency>();

export function chooseCurrency(currency: Currency): void {
  chosen.write(currency);
  changes.emit(currency);
}

/** The currency that the user shops in: their choice, else their account's, their country's or their language's, if the shop sells in it. */
export function useCurrency(): Currency {
  const usual = useLocale() === 'zh' ? 'CNY' : 'USD';
  const { currencies: offered, ownCurrency } = useCall('shopOptions', {}, { quiet: true }).data ?? {};
  const local = useAssistance()?.location?.currency;
  const suggested = ownCurrency ?? (local && offered?.includes(local) ? local : usual);
  const wanted = useSyncExternalStore(changes.subscribe, chosen.read) ?? suggested;
  return offered && !offered.includes(wanted) ? 'CNY' : wanted;
}
