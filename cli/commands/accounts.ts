import type { Command } from 'commander';
import { z } from 'zod';
import {
  createLoginLink,
  createUser,
  issueToken,
  LOGIN_LINK_MINUTES,
  userIdOf,
} from '../../server/accounts/auth/index.ts';
import { defineCommand, runInWorkspace, UsageError, type CommonOptions, type Outcome } from '../command.ts';

function linkOutcome(path: string): Outcome {
  return {
    json: { path },
    text: `Open this path on the server's address. It works once, for ${LOGIN_LINK_MINUTES} minutes.\n${path}`,
  };
}

export function addAdminCommand(): Command {
  return defineCommand('add-admin', 'Create an admin, and make a sign-in link')
    .argument('<name>')
    .requiredOption('--email <address>', "the admin's e-mail address")
    .action((username: string, options: CommonOptions & { email: string }) => {
      if (!/^[^\p{Cc}]{2,64}$/u.test(username.trim())) throw new UsageError('A name has 2 to 64 characters.');
      if (!z.email({ pattern: z.regexes.html5Email }).safeParse(options.email).success) {
        throw new UsageError(`--email takes an e-mail address, not "${options.email}".`);
      }
      return runInWorkspace(options, async (workspace) => {
        const admin = { username, email: options.email, roles: ['admin'] };
        return linkOutcome(
          await createLoginLink(workspace, await createUser(workspace.db, workspace.clock.now(), admin)),
        );
      });
    });
}

export function tokenCommand(): Command {
  return defineCommand('token', 'Make an API token, to send as "Authorization: Bearer"')
    .argument('<user>')
    .action((username: string, options: CommonOptions) =>
      runInWorkspace(options, async (workspace) => {
        const { token } = await issueToken(workspace, await userIdOf(workspace.db, username), {
          label: 'portolan token',
        });
        return { json: { token }, text: token };
      }),
    );
}

export function loginLinkCommand(): Command {
  return defineCommand('login-link', 'Make a one-time link that signs a user in')
    .argument('<user>')
    .action((username: string, options: CommonOptions) =>
      runInWorkspace(options, async (workspace) =>
        linkOutcome(await createLoginLink(workspace, await userIdOf(workspace.db, username))),
      ),
    );
}
