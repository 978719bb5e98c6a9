import type { Command } from 'commander';
import { defineCommand } from '../command.ts';

export function indicatorCommand(): Command {
  return defineCommand('indicator', '');
}
