export const cellText = (value: unknown): string | null =>
  value === null || typeof value === 'string' ? value : JSON.stringify(value);

export const holdsNumbers = (rows: unknown[][], column: number): boolean =>
  rows.some((row) => typeof row[column] === 'number');
