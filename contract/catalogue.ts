import { fieldMessages } from './accounts/auth/field-messages.ts';
import { authMessages } from './accounts/auth/messages.ts';
import { fillPlaceholders, type Locale, type Message, type MessageParams, type Translated } from './core/messages.ts';
import { desktopMessages } from './desktop/messages.ts';
import { exportMessages } from './analysis/exports/messages.ts';
import { importMessages } from './data/imports/messages.ts';
import { readingMessages } from './data/imports/reading-messages.ts';
import { questionMessages } from './data/imports/question-messages.ts';
import { moneyMessages } from './core/money-messages.ts';
import { kitMessages } from './platform/kit/messages.ts';
import { newsMessages } from './content/news/messages.ts';
import { userMessages } from './accounts/users/messages.ts';
import { packMessages } from './content/packs/messages.ts';
import { shopMessages } from './shop/orders/messages.ts';
import { couponMessages } from './shop/coupons/messages.ts';
import { leadMessages } from './content/leads/messages.ts';
import { assistanceMessages } from './platform/assistance/messages.ts';
import { boardMessages } from './analysis/boards/messages.ts';
import { nameMessages } from './data/names/messages.ts';
import { goodsMessages } from './analysis/goods/messages.ts';
import { indicatorMessages } from './analysis/indicators/messages.ts';
import { sourcingMessages } from './analysis/sourcing/messages.ts';
import { reportMessages } from './analysis/report/messages.ts';
import { webinarMessages } from './content/webinars/messages.ts';
import { forecastMessages } from './content/forecasts/messages.ts';
import { rateMessages } from './data/rates/messages.ts';
import { viewMessages } from './analysis/views/messages.ts';
import { doubtMessages } from './trade/doubt-messages.ts';
import { periodMessages } from './trade/period-messages.ts';
import { systemMessages } from './platform/system/messages.ts';
import { operationsMessages } from './platform/system/operations-messages.ts';

/** Everything that the server says to people, in both languages. */
export const MESSAGES = {
  ...systemMessages,
  ...operationsMessages,
  ...authMessages,
  ...fieldMessages,
  ...viewMessages,
  ...rateMessages,
  ...periodMessages,
  ...doubtMessages,
  ...exportMessages,
  ...importMessages,
  ...questionMessages,
  ...readingMessages,
  ...moneyMessages,
  ...desktopMessages,
  ...newsMessages,
  ...packMessages,
  ...couponMessages,
  ...shopMessages,
  ...userMessages,
  ...kitMessages,
  ...forecastMessages,
  ...webinarMessages,
  ...reportMessages,
  ...sourcingMessages,
  ...indicatorMessages,
  ...goodsMessages,
  ...nameMessages,
  ...boardMessages,
  ...assistanceMessages,
  ...leadMessages,
};
export type MessageCode = keyof typeof MESSAGES;

export function isMessageCode(text: string): text is MessageCode {
  return Object.hasOwn(MESSAGES, text);
}

export function message(code: MessageCode, params: MessageParams = {}): Message {
  return { code, params };
}

export function messageText({ code, params }: Message, locale: Locale = 'en'): string {
  const known: Record<string, Translated | undefined> = MESSAGES;
  return fillPlaceholders(known[code]?.[locale] ?? code, params);
}

/** A failure whose cause the user can understand. Any other error is a fault of ours. */
export class AppError extends Error {
  readonly code: MessageCode;
  readonly params: MessageParams;

  constructor(code: MessageCode, params: MessageParams = {}, options?: ErrorOptions) {
    super(messageText({ code, params }), options);
    this.name = 'AppError';
    this.code = code;
    this.params = params;
  }
}
