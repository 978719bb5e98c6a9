import { formatNumber } from '../../presentation/words/format.ts';

export * from '../../presentation/words/format.ts';

/** `2024-03-09 14:05:00`, in the user's time zone. For moments only: a record's date is text, and never moves. */
export function formatDateTime(epochMs: number): string {
  const localMs = epochMs - new Date(epochMs).getTimezoneOffset() * 60_000;
  return new Date(localMs).toISOString().slice(0, 19).replace('T', ' ');
}

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${formatNumber(bytes / 1000 ** power, power === 0 ? 0 : 1)} ${BYTE_UNITS[power] ?? ''}`;
}

export const formatDate = (epochMs: number): string => formatDateTime(epochMs).slice(0, 10);
