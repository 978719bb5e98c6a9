import { existsSync } from 'node:fs';
import { link, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_MAIL_MB } from '../../../contract/analysis/routines/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { rename } from '../../../contract/platform/system/files.ts';
import { explain, reasonOf } from '../../../engine/runtime/errors.ts';
import { hasErrorCode } from '../../../engine/runtime/files.ts';
import { followedRows, OUTPUT_MARK, usableFolder } from '../../data/folders/index.ts';
import type { Db } from '../../db/index.ts';
import type { Mail } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';

/** A whole file that has not got its name yet. */
export interface Made {
  path: string;
  stem: string;
  format: string;
  sha256: string;
}

const nameOf = ({ stem, format }: Made, copy: number): string => `${stem}${copy > 1 ? ` (${copy})` : ''}.${format}`;

export const cannotWrite =
  (path: string) =>
  (error: unknown): never => {
    throw explain(error) ?? new AppError('cannotWrite', { path, reason: reasonOf(error).split(',')[0] ?? '' });
  };

/** The real path of a folder that the user may write to, marked so that it is never read as input. */
export async function outputFolder(workspace: Workspace, userId: number, typed: string): Promise<string> {
  const path = await usableFolder(workspace, userId, typed);
  if ((await followedRows(workspace.db)).some((followed) => followed.path === path))
    throw new AppError('folderIsInput', { path });
  await writeFile(join(path, OUTPUT_MARK), '', { flag: 'a' }).catch(cannotWrite(path));
  return path;
}

/** False if the name is taken. A link fails where a rename would overwrite, but not every disk has links. */
async function moveUnlessTaken(from: string, to: string): Promise<boolean> {
  try {
    await link(from, to);
  } catch (error) {
    if (hasErrorCode(error, 'EEXIST') || existsSync(to)) return false;
    await rename(from, to).catch(cannotWrite(to));
  }
  return true;
}

/** Gives each file a name in the folder that no other has, and gives those. */
export async function placeFiles(files: Made[], folder: string): Promise<string[]> {
  const names: string[] = [];
  for (const file of files) {
    let copy = 1;
    while (!(await moveUnlessTaken(file.path, join(folder, nameOf(file, copy))))) copy++;
    names.push(nameOf(file, copy));
  }
  return names;
}

/** The user's address, if they have shown that it is theirs. */
export async function provenAddress(db: Db, userId: number) {
  const { email, email_verified, locale } = await db
    .selectFrom('users')
    .select(['email', 'email_verified', 'locale'])
    .where('id', '=', userId)
    .executeTakeFirstOrThrow();
  return email && email_verified ? { to: email, locale } : undefined;
}

export async function recipientOf(db: Db, userId: number, hasMail: boolean) {
  if (!hasMail) throw new AppError('routineHasNoMail');
  const recipient = await provenAddress(db, userId);
  if (!recipient) throw new AppError('routineNeedsAddress');
  return recipient;
}

export async function refuseTooLargeToMail(files: Made[]): Promise<void> {
  const sizes = await Promise.all(files.map(async ({ path }) => (await stat(path)).size));
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_MAIL_MB * 1e6)
    throw new AppError('routineMailTooLarge', { limit: MAX_MAIL_MB });
}

export async function mailOf(db: Db, userId: number, name: string, date: string, files: Made[]): Promise<Mail> {
  const { to, locale } = await recipientOf(db, userId, true);
  const attachments: NonNullable<Mail['attachments']> = [];
  for (const file of files) {
    let copy = 1;
    while (attachments.some((other) => other.name === nameOf(file, copy))) copy++;
    attachments.push({ name: nameOf(file, copy), base64: await readFile(file.path, 'base64') });
  }
  return { to, subject: `${name} ${date}`, text: fill(TEXTS.routines.mailText, { name })[locale], attachments };
}
