import type { Command } from 'commander';
import { defineCommand } from '../command.ts';

export function forecastCommand(): Command {
  return defineCommand('forecast', '');
}
