import { expect, it } from 'vitest';
import { latestSlot, timetableSchema } from './schedule.ts';

it.each([
  [{ every: 'day' }, 'Asia/Shanghai', '2025-03-09T23:59Z', '2025-03-09'],
  [{ every: 'day' }, 'Asia/Shanghai', '2025-03-10T00:00Z', '2025-03-10'],
  // The clocks skip two o'clock that night.
  [{ every: 'day', hour: 2 }, 'America/New_York', '2025-03-09T07:00Z', '2025-03-09'],
  [{ every: 'week', weekday: 7 }, 'UTC', '2025-03-14T12:00Z', '2025-03-09'],
  [{ every: 'month', day: 31 }, 'UTC', '2025-03-14T12:00Z', '2025-02-28'],
  [{ every: 'month', day: 1 }, 'UTC', '2025-01-01T07:00Z', '2024-12-01'],
])('%o in %s was at %s last due on %s', (timetable, zone, now, slot) => {
  expect(latestSlot(timetableSchema.parse({ kind: 'schedule', ...timetable }), zone, Date.parse(now))).toBe(slot);
});
