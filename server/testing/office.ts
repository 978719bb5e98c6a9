import { createUser } from '../accounts/auth/index.ts';
import { accountsServer } from './accounts.ts';

/** A platform with an admin. `user(name, ...roles)` adds an account, and gives its client with `userId`. */
export async function officeServer(overrides = {}) {
  const server = await accountsServer(overrides);
  async function user(username, ...roles) {
    const userId = await createUser(server.workspace.db, 0, {
      username,
      email: `${username}@sample.example`,
      email_verified: 1,
      roles,
    });
    return { ...(await server.as(username)), userId };
  }
  return { ...server, user, admin: await user('admin', 'admin') };
}

export const named = (name) => ({ nameEn: name, nameZh: `${name}（中）` });
