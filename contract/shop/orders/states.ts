import { z } from 'zod';
import { TEXTS } from '../../texts/index.ts';
import type { Translated } from '../../core/messages.ts';
import type { PayMethod } from '../../core/money.ts';

export const ORDER_STATUSES = TEXTS.orders.statuses;
export const orderStatusSchema = z.enum(['pending', 'paid', 'canceled', 'refunded', 'void', 'disputed', 'chargedBack']);
/** As it is stored. A paid order is shown as one of the others while its money is gone or in doubt. */
export type OrderStatus = Extract<z.infer<typeof orderStatusSchema>, 'pending' | 'paid' | 'canceled'>;

export const DELIVERIES = TEXTS.orders.deliveries;
export const deliverySchema = z.enum(['undelivered', 'inProgress', 'delivered', 'withdrawn', 'suspended']);
export type Delivery = Exclude<z.infer<typeof deliverySchema>, 'withdrawn' | 'suspended'>;

export const orderTypeSchema = z.enum(['official', 'trial']);

const METHOD_NAMES = new Map(Object.entries(TEXTS.orders.methodNames));

/** One with no name among the texts goes by its key in both languages. */
export const methodLabel = (method: PayMethod): Translated => METHOD_NAMES.get(method) ?? { en: method, zh: method };
