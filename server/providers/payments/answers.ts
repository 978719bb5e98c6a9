import { z } from 'zod';
import { toMinor } from '../../../contract/core/money.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import type { News, Receipt } from './gateway.ts';

export * from '../answers.ts';

export const idSchema = z.string().min(1).max(255);
export const pageSchema = z.url({ protocol: /^https?$/ });
/** `"12.30"`, read as 1230. */
export const decimalSchema = z.string().transform(toMinor).pipe(z.number());

/** A merchant account may serve other shops too, whose payments are no news to us. */
export function newsOf(reference: string | null | undefined, receipt?: Receipt): News | undefined {
  if (!reference || !/^PL[a-zA-Z\d]{22}$/.test(reference)) return undefined;
  return receipt ? { reference, receipt } : { reference };
}

/** As `2025-01-31T08:00:00`. */
export const chinaTime = (time: number): string => new Date(time + 8 * HOUR).toISOString().slice(0, 19);

export const sumOf = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);

/** What a webhook in the provider's dashboard lacks. */
export function webhookFaults(
  webhook: { url: string; events: string[] },
  notifyUrl: string | undefined,
  needed: string[],
): string[] {
  const missing = webhook.events.includes('*') ? [] : needed.filter((event) => !webhook.events.includes(event));
  return [
    ...(notifyUrl && webhook.url !== notifyUrl ? [`The webhook goes to ${webhook.url}. Set it to ${notifyUrl}.`] : []),
    ...(missing.length > 0 ? [`Add these events to the webhook: ${missing.join(', ')}.`] : []),
  ];
}
