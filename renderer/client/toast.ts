import { OverlayToaster, type Intent, type Toaster } from '@blueprintjs/core';
import { failureText } from './failure.ts';
import { localeOfPath } from '../../contract/core/locale-path.ts';

/** It then fades for a second: see frame.css. */
const VISIBLE_MS = 3000;
const REMOVED_MS = VISIBLE_MS + 1000;

let toaster: Promise<Toaster> | undefined;

export function toast(message: string, intent: Intent = 'success'): void {
  toaster ??= OverlayToaster.create({ position: 'top', className: 'toasts', maxToasts: 4 });
  // Keyed by its text, so that several calls that fail for one reason make one toast.
  void toaster.then((shown) =>
    shown.show({ message, intent, timeout: REMOVED_MS, isCloseButtonShown: false }, message),
  );
}

/** Takes a `Failure`, or anything that a call or the host threw. */
export function toastFailure(error: unknown): void {
  toast(failureText(error, localeOfPath(location.pathname)), 'danger');
}
