import { join } from 'node:path';
import electronLog from 'electron-log/node';
import { profileDir } from '../contract/platform/system/paths.ts';

export const LOG_FILE = join(profileDir(), 'logs', 'portolan.log');

export const log = electronLog;
log.transports.file.resolvePathFn = () => LOG_FILE;
log.transports.console.level = 'warn';
