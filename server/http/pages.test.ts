import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { temporaryDir, testServer } from '../testing/workspace.ts';

it("serves the app at any page's address, with no warning in the log", async () => {
  const rendererDir = temporaryDir();
  writeFileSync(join(rendererDir, 'index.html'), 'The app');
  const warn = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warn.mockRestore());
  const { url } = await testServer({ rendererDir, mode: 'platform' });
  expect(await (await fetch(`${url}/eShop`)).text()).toBe('The app');
  expect(warn).not.toHaveBeenCalled();
});
