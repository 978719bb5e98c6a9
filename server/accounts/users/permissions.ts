import { calls } from '../../../contract/calls.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { permits, type Call, type Permission } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both, type Option } from '../../../contract/platform/kit/index.ts';
import { RESOURCES } from '../../../contract/resources.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Db } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';

/** Checked inside handlers, so no call names them. */
const INNER = ['trade:records:all'];

const PARTS: Record<string, Translated | undefined> = {
  ...TEXTS.users.permissionParts,
  ...Object.fromEntries(RESOURCES.toReversed().map(({ permission, title }) => [permission, title])),
};
const VERBS: Record<string, Translated | undefined> = TEXTS.users.permissionVerbs;

/** Every permission that the contract asks for, and the wildcards over them. */
export function knownPermissions(): Option[] {
  const asked = [...INNER, ...Object.values<Call>(calls).map(({ access }) => access)].filter((access) =>
    access.includes(':'),
  );
  const wider = asked.flatMap((one) => [one.replace(/:.*/, ':*:*'), one.replace(/[^:]*$/, '*'), one]);
  return [...new Set(['*:*:*', ...wider])].sort().map((value) => {
    const [part, verb] = [value.replace(/:[^:]*$/, ''), value.replace(/.*:/, '')];
    const [what, how] = [PARTS[part] ?? both(part, part), VERBS[verb] ?? both(verb, verb)];
    return { value, label: fill(TEXTS.common.labelled, { label: what, text: how }) };
  });
}

export async function permissionsOfRoles(db: Db, roles: string[]): Promise<string[]> {
  if (roles.length === 0) return [];
  const rows = await db.selectFrom('role_permissions').select('permission').where('role', 'in', roles).execute();
  return rows.map(({ permission }) => permission);
}

/** Nobody hands out, or takes over an account with, more than they hold themselves. */
export function refuseBeyond(caller: Caller, permissions: string[]): void {
  const beyond = permissions.find((permission) => !permits(caller.permissions, permission as Permission));
  if (beyond) throw new AppError('beyondYourPermissions', { permission: beyond });
}
