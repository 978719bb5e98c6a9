import { pino } from 'pino';
import { SECOND } from '../engine/runtime/clock.ts';
import type { Log } from '../engine/runtime/log.ts';
import type { Answered } from './config.ts';

export const LOG_LEVELS = ['error', 'warn', 'info', 'debug'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

const SLOW_MS = 10 * SECOND;

export interface PlatformLog {
  log: Log;
  onAnswered: (answered: Answered) => void;
  info: (message: string, facts?: object) => void;
}

/** Lines of JSON. Every request has one at `debug`, and a slow one at `warn`. */
export function platformLog(level: LogLevel, stream: { write(line: string): unknown } = process.stderr): PlatformLog {
  const logger = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    stream,
  );
  return {
    // Only an error's words and stack: its other fields may hold a query's values.
    log: (error, doing, facts) =>
      logger.error({ ...facts, error: error instanceof Error ? error.stack : String(error) }, `Failed ${doing}`),
    onAnswered: (answered) =>
      logger[answered.milliseconds > SLOW_MS && !answered.route.endsWith('/events') ? 'warn' : 'debug'](
        answered,
        'Answered',
      ),
    info: (message, facts = {}) => logger.info(facts, message),
  };
}
