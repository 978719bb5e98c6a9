import { fillPlaceholders, type Locale, type Message, type MessageParams, type Translated } from './core/messages.ts';
import { TEXTS } from './texts/index.ts';

type CodesOf<File> = File extends { apiMsg: infer Messages } ? keyof Messages : never;
export type MessageCode = CodesOf<(typeof TEXTS)[keyof typeof TEXTS]>;

/** Everything that the server says to people: the `apiMsg` parts of all the text files, by code. */
export const MESSAGES = Object.fromEntries(
  Object.values(TEXTS).flatMap((file) => ('apiMsg' in file ? Object.entries<Translated>(file.apiMsg) : [])),
) as Record<MessageCode, Translated>;

export function isMessageCode(text: string): text is MessageCode {
  return Object.hasOwn(MESSAGES, text);
}

export function message(code: MessageCode, params: MessageParams = {}): Message {
  return { code, params };
}

export function messageText({ code, params }: Message, locale: Locale = 'en'): string {
  return isMessageCode(code) ? fillPlaceholders(MESSAGES[code][locale], params) : code;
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
