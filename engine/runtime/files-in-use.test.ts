import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { inScratchFolder, writeBeside } from './leftovers.ts';

const held = (code) => Object.assign(new Error(`${code}: held by another program`), { code });
let folder;
let path;
const write = () => writeBeside(path, (part) => fs.writeFile(part, 'new'));

beforeEach(() => {
  folder = temporaryDir();
  path = join(folder, 'trade.csv');
  writeFileSync(path, 'old');
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
});
afterEach(() => vi.restoreAllMocks());

it('waits on Windows for a file that a virus scanner holds', async () => {
  vi.spyOn(fs, 'rename').mockRejectedValueOnce(held('EPERM')).mockRejectedValueOnce(held('EBUSY'));
  await write();
  expect(readFileSync(path, 'utf8')).toBe('new');
});

it('names a file that stays open, keeps it, and fails no finished work for scratch that stays', async () => {
  vi.spyOn(fs, 'rename').mockRejectedValue(held('EPERM'));
  const { rm } = fs;
  vi.spyOn(fs, 'rm').mockImplementation((what, how) => (how.recursive ? Promise.reject(held('EBUSY')) : rm(what, how)));
  await Promise.all([
    expect(write()).rejects.toMatchObject({ code: 'targetInUse', params: { name: 'trade.csv' } }),
    expect(inScratchFolder(temporaryDir(), async () => 'done')).resolves.toBe('done'),
  ]);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['trade.csv'], 'old']);
});
