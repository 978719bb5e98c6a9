import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Locator } from '@playwright/test';

/** Drops a file from the disk on an element, as a file manager would. */
export async function dropFile(target: Locator, path: string) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [basename(path), readFileSync(path).toString('base64')],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}
