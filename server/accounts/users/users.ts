import { AppError } from '../../../contract/catalogue.ts';
import type { ValuesOf } from '../../../contract/platform/kit/index.ts';
import { userResource } from '../../../contract/accounts/users/index.ts';
import { inTransaction } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  Courier,
  createUser,
  endSessions,
  hashPassword,
  OWNER,
  phoneNumberOf,
  readAccount,
  refuseLosingLastAdmin,
  setPassword,
  unlockAccount,
  updateAccount,
  type Account,
  type AccountChange,
} from '../auth/index.ts';
import { serveResource, type Change } from '../../platform/kit/index.ts';
import { closeAccount } from '../profile/index.ts';
import { permissionsOfRoles, refuseBeyond } from './permissions.ts';
import { rolesOf, userRows } from './user-rows.ts';

type Form = Partial<ValuesOf<typeof userResource.form>>;

function columnsOf({ nickName, email, phone, companyName, department, deptId }: Form): AccountChange {
  return {
    nickname: nickName,
    email,
    phone: phone && phoneNumberOf({ phone }),
    company: companyName,
    department,
    dept_id: deptId,
  };
}

async function assignRoles(userId: number, roles: string[], { db, context }: Change): Promise<void> {
  refuseBeyond(context.caller, await permissionsOfRoles(db, roles));
  await db.deleteFrom('user_roles').where('user_id', '=', userId).execute();
  for (const role of new Set(roles)) await db.insertInto('user_roles').values({ user_id: userId, role }).execute();
}

export function userHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const within = ({ db }: Change): Workspace => ({ ...workspace, db });
  const courier = (change: Change): Courier => new Courier(within(change), providers);

  /** Every change to an account: only one within the caller's reach, never the last admin, and told to its windows. */
  function changing<Values>(work: (account: Account, values: Values, change: Change) => Promise<unknown>) {
    return (userId: number, values: Values, outer: Change): Promise<void> =>
      inTransaction(outer.db, async (db) => {
        const [account, roles] = [await readAccount(db, userId), await rolesOf(db, userId)];
        if (account.username_key === OWNER) throw new AppError('ownerIsFixed');
        refuseBeyond(outer.context.caller, await permissionsOfRoles(db, roles));
        await work(account, values, { ...outer, db });
        if (roles.includes('admin')) await refuseLosingLastAdmin(db);
        for (const topic of ['session', 'trade'] as const) await workspace.events.publish(topic, { userId, db });
      });
  }

  return serveResource(workspace, userResource, {
    ...userRows,
    async add({ userName, password, roleIds = [], ...form }, change) {
      if (!password && !form.email) throw new AppError('emailOrPasswordRequired', { field: 'email' });
      const userId = await createUser(change.db, change.now, {
        ...columnsOf(form),
        username: userName,
        email: form.email ?? null,
        password_hash: password ? await hashPassword(password) : null,
        must_activate: Number(!password),
        roles: [],
      });
      await assignRoles(userId, roleIds, change);
      if (!password && providers.mail) await courier(change).sendActivation(await readAccount(change.db, userId));
      return userId;
    },
    edit: changing(async (account, { roleIds, ...form }: Form, change) => {
      const isNewAddress = form.email !== undefined && form.email !== account.email;
      const columns = columnsOf(form);
      await updateAccount(change.db, account.id, columns);
      if (isNewAddress) await courier(change).tellOfChange(account, 'email');
      if (columns.phone !== undefined && columns.phone !== account.phone)
        await courier(change).tellOfChange(account, 'phone');
      if (roleIds) await assignRoles(account.id, roleIds, change);
    }),
    remove: (userId, change) =>
      changing(({ id }, _values, inner) => closeAccount(within(inner), id))(userId, null, change),
    actions: {
      changeStatus: changing(async ({ id }, { status }, change) => {
        await updateAccount(change.db, id, { disabled: Number(status) });
        if (status === '1') await endSessions(within(change), id);
      }),
      changeDownloadStatus: changing(({ id }, { downloadStatus }, { db }) =>
        updateAccount(db, id, { downloads_barred: Number(downloadStatus) }),
      ),
      authRole: changing(({ id }, { roleIds = [] }, change) => assignRoles(id, roleIds, change)),
      resetPwd: changing(async (account, { password }, change) => {
        await setPassword(within(change), account.id, password, change.context.token);
        await updateAccount(change.db, account.id, { must_activate: 0 });
        await courier(change).tellOfChange(account, 'password');
      }),
      resetTotp: changing(async (account, _values, change) => {
        await updateAccount(change.db, account.id, { totp_secret: null, totp_step: null });
        await unlockAccount(change.db, account.id);
        await courier(change).tellOfChange(account, 'totp');
      }),
      async sendActivation(userId, values, change) {
        await courier(change).checkMail();
        await changing((account, _values, inner) => courier(inner).sendActivation(account))(userId, values, change);
      },
      activatedByUserId: changing(({ id, email }, _values, { db }) =>
        updateAccount(db, id, { must_activate: 0, email_verified: Number(email !== null) }),
      ),
    },
  });
}
