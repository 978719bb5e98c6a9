import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 100;

function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return error.code === 'EPERM';
  }
}

/** Removes one holder's mark, and the folder only if nobody else has moved in. */
function release(lock, pid) {
  rmSync(join(lock, String(pid)), { force: true });
  try {
    rmdirSync(lock);
  } catch {
    // Another process holds it by now.
  }
}

function holderOf(lock) {
  try {
    return Number(readdirSync(lock)[0] ?? 0);
  } catch {
    return 0;
  }
}

/** The lock is a folder that holds a file named by its holder's id. Renaming onto a full folder fails, atomically. */
async function acquire(lock) {
  const claim = `${lock}.${process.pid}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, String(process.pid)), '');
  for (;;) {
    try {
      return renameSync(claim, lock);
    } catch (error) {
      if (!['ENOTEMPTY', 'EEXIST', 'EPERM'].includes(error.code)) throw error;
    }
    const holder = holderOf(lock);
    if (!holder || holder === process.pid || !isAlive(holder)) release(lock, holder);
    await sleep(RETRY_MS);
  }
}

/** Does `work` unless `isDone()`. Of several processes that ask at once, one works and the others wait for it. */
export async function onceAcrossProcesses(lock, isDone, work) {
  if (isDone()) return;
  mkdirSync(dirname(lock), { recursive: true });
  await acquire(lock);
  try {
    if (!isDone()) await work();
  } finally {
    release(lock, process.pid);
  }
}
