import { z } from 'zod';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZoneSchema = z.string().max(100).refine(isTimeZone, 'Expected a time zone such as Asia/Shanghai');

export const timetableSchema = z.object({
  kind: z.literal('schedule'),
  every: z.enum(['day', 'week', 'month']),
  /** Monday is 1. */
  weekday: z.int().min(1).max(7).default(1),
  /** In a shorter month, its last day. */
  day: z.int().min(1).max(31).default(1),
  hour: z.int().min(0).max(23).default(8),
});
export type Timetable = z.output<typeof timetableSchema>;

/** The date as `YYYY-MM-DD` and the hour on a wall clock there. */
export function wallTime(now: number, timeZone: string): { date: string; hour: number } {
  const digits = { year: 'numeric', month: '2-digit', day: '2-digit', hour: '2-digit', hourCycle: 'h23' } as const;
  const parts = new Intl.DateTimeFormat('en', { ...digits, timeZone }).formatToParts(now);
  const part = (type: string): string => parts.find((one) => one.type === type)?.value ?? '';
  return { date: ['year', 'month', 'day'].map(part).join('-'), hour: Number(part('hour')) };
}

function fallsOn({ every, weekday, day }: Timetable, date: Date): boolean {
  if (every !== 'month') return every === 'day' || date.getUTCDay() === weekday % 7;
  const lastDay = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
  return date.getUTCDate() === Math.min(day, lastDay);
}

/** The latest date whose hour has come. Going by dates, a change of clocks neither skips nor repeats a run. */
export function latestSlot(timetable: Timetable, timeZone: string, now: number): string {
  const wall = wallTime(now, timeZone);
  const date = new Date(wall.date);
  const stepBack = (): number => date.setUTCDate(date.getUTCDate() - 1);
  if (wall.hour < timetable.hour) stepBack();
  while (!fallsOn(timetable, date)) stepBack();
  return date.toISOString().slice(0, 10);
}
