import type { Connection } from '../dialects.ts';

export async function webinarsAndForecasts(_connection: Connection): Promise<void> {}
