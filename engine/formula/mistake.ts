import { AppError, type MessageCode } from '../../contract/catalogue.ts';
import type { MessageParams } from '../../contract/core/messages.ts';

/** Offsets in the formula's text. `to` is just past the end. */
export interface Span {
  from: number;
  to: number;
}

/** Its parameters say where it is: `from` and `to` for an editor, and `at`, counted from 1, for people. */
export const mistake = ({ from, to }: Span, code: MessageCode, params: MessageParams = {}): AppError =>
  new AppError(code, { ...params, from, to, at: from + 1 });
