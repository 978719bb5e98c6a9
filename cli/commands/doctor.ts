import type { Command } from 'commander';
import { defineCommand, EXIT, print, settingsOf, UsageError, type CommonOptions } from '../command.ts';
import { readWorkspaceSettings } from '../../server/settings/workspace.ts';
import { printable } from '../terminal.ts';

async function doctor(options: CommonOptions & { mail?: string; text?: string }): Promise<void> {
  if (options.text !== undefined && !/^\+\d{6,15}$/.test(options.text))
    throw new UsageError(`--text takes a number with its country code, such as +8613800138000, not "${options.text}".`);
  // Loaded late, so that other commands start without the providers.
  const { examine } = await import('../../server/doctor/index.ts');
  const { readPlatformSettings } = await import('../../server/settings/platform.ts');
  const settings = settingsOf(options);
  const platform = readPlatformSettings(settings);
  readWorkspaceSettings(settings);
  settings.refuseUnknown();
  const services = await examine(platform, options);
  const lines = services.flatMap(({ service, ok, problems }) => [
    `${ok ? 'ok   ' : 'FAULT'}  ${printable(service)}`,
    ...problems.map((problem) => `       ${printable(problem)}`),
  ]);
  if (services.length === 1) lines.push('No outside service is set up. Name your file of settings with --config.');
  const ok = services.every((one) => one.ok);
  print(options, { json: { ok, services }, text: lines.join('\n') });
  if (!ok) process.exitCode = EXIT.failed;
}

export function doctorCommand(): Command {
  return defineCommand('doctor', 'Try each outside service that is set up, and say what is wrong')
    .option('--mail <address>', 'also send a mail there')
    .option('--text <number>', 'also send a text message there')
    .action(doctor);
}
