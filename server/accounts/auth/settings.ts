import {
  DEFAULT_SIGN_IN_SETTINGS,
  signInSettingsSchema,
  type SignInSettings,
} from '../../../contract/accounts/auth/index.ts';
import type { Db } from '../../db/index.ts';

const NAME = 'sign-in';

const storedSchema = signInSettingsSchema.partial();

export async function readSignInSettings(db: Db): Promise<SignInSettings> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', NAME).executeTakeFirst();
  return { ...DEFAULT_SIGN_IN_SETTINGS, ...storedSchema.parse(JSON.parse(row?.value ?? '{}')) };
}

export async function saveSignInSettings(db: Db, settings: SignInSettings): Promise<void> {
  const value = JSON.stringify(settings);
  await db
    .insertInto('settings')
    .values({ name: NAME, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
