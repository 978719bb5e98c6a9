import { useSyncExternalStore } from 'react';
import { currencySchema, type Currency } from '../../contract/money/index.ts';
import { createEmitter } from '../host/emitter.ts';
import { useCall } from './api/index.ts';
import { useLocale } from './i18n.ts';
import { stored } from './storage.ts';

const chosen = stored<Currency | null>('currency', currencySchema, null);
const changes = createEmitter<Currency>();

export function chooseCurrency(currency: Currency): void {
  chosen.write(currency);
  changes.emit(currency);
}

/** The currency that the user shops in: their choice, else their language's, as far as the shop sells in it. */
export function useCurrency(): Currency {
  const usual = useLocale() === 'zh' ? 'CNY' : 'USD';
  const wanted = useSyncExternalStore(changes.subscribe, chosen.read) ?? usual;
  const offered = useCall('shopOptions', {}, { quiet: true }).data?.currencies;
  return offered && !offered.includes(wanted) ? 'CNY' : wanted;
}
