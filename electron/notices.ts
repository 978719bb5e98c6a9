import { messageOf } from '../contract/client.ts';
import { AppError } from '../contract/catalogue.ts';
import { log } from './log.ts';
import type { AppWindow } from './windows/app-window.ts';

/** Tells the user of a failure that no command is waiting for. */
export function showFailure(window: AppWindow | undefined, error: unknown): void {
  if (!(error instanceof AppError)) log.error(error);
  window?.send({ type: 'notice', message: messageOf(error), intent: 'danger' });
}
