import { fieldMessages } from './auth/field-messages.ts';
import { authMessages } from './auth/messages.ts';
import { fillPlaceholders, type Locale, type Message, type MessageParams, type Translated } from './core/messages.ts';
import { desktopMessages } from './desktop/messages.ts';
import { exportMessages } from './exports/messages.ts';
import { importMessages } from './imports/messages.ts';
import { readingMessages } from './imports/reading-messages.ts';
import { questionMessages } from './imports/question-messages.ts';
import { moneyMessages } from './money/messages.ts';
import { kitMessages } from './kit/messages.ts';
import { newsMessages } from './news/messages.ts';
import { officeMessages } from './office/messages.ts';
import { packMessages } from './packs/messages.ts';
import { shopMessages } from './orders/messages.ts';
import { couponMessages } from './coupons/messages.ts';
import { leadMessages } from './leads/messages.ts';
import { assistanceMessages } from './assistance/messages.ts';
import { boardMessages } from './boards/messages.ts';
import { nameMessages } from './names/messages.ts';
import { goodsMessages } from './goods/messages.ts';
import { indicatorMessages } from './indicators/messages.ts';
import { sourcingMessages } from './sourcing/messages.ts';
import { reportMessages } from './report/messages.ts';
import { webinarMessages } from './webinars/messages.ts';
import { forecastMessages } from './forecasts/messages.ts';
import { rateMessages } from './rates/messages.ts';
import { statisticsMessages } from './statistics/messages.ts';
import { doubtMessages } from './trade/doubt-messages.ts';
import { periodMessages } from './trade/period-messages.ts';
import { systemMessages } from './system/messages.ts';
import { operationsMessages } from './system/operations-messages.ts';

/** Everything that the server says to people, in both languages. */
export const MESSAGES = {
  ...systemMessages,
  ...operationsMessages,
  ...authMessages,
  ...fieldMessages,
  ...statisticsMessages,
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
  ...officeMessages,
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
