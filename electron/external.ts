import { shell } from 'electron';
import { isSecure } from './addresses.ts';
import { log } from './log.ts';

/** Hands a web or mail address to the user's own programs. Any other kind could start a program, and is dropped. */
export function openExternally(address: string): void {
  const url = URL.parse(address);
  if (!url || !(isSecure(url) || url.protocol === 'mailto:')) return;
  shell.openExternal(url.href).catch((error: unknown) => log.error('Cannot open the browser', error));
}
