import type { Command } from 'commander';
import { defineCommand } from '../command.ts';

export function namesCommand(): Command {
  return defineCommand('names', '');
}
