import { Secret, TOTP } from 'otpauth';
import { AppError } from '../../../contract/catalogue.ts';
import type { Stored } from '../../limits.ts';
import { underLockout, WRONG_TOTP_CODES } from './passwords.ts';

export function newTotpKey(accountName: string): { secret: string; uri: string } {
  const secret = new Secret();
  return { secret: secret.base32, uri: new TOTP({ issuer: 'Portolan', label: accountName, secret }).toString() };
}

/** Takes the code of this half minute or of one beside it, once. */
export async function spendTotpCode(stored: Stored, userId: number, secret: string, code: string): Promise<void> {
  const { db, clock } = stored;
  const isRight = await underLockout(stored, WRONG_TOTP_CODES, String(userId), async () => {
    const totp = new TOTP({ secret });
    const timestamp = clock.now();
    const drift = totp.validate({ token: code, timestamp, window: 1 });
    if (drift === null) return false;
    const step = totp.counter({ timestamp }) + drift;
    const claim = await db
      .updateTable('users')
      .set({ totp_step: step })
      .where('id', '=', userId)
      .where((row) => row.or([row('totp_step', 'is', null), row('totp_step', '<', step)]))
      .executeTakeFirst();
    return claim.numUpdatedRows > 0n;
  });
  if (!isRight) throw new AppError('totpWrong', { field: 'code' });
}
