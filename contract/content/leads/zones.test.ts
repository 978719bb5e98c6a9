import { expect, it } from 'vitest';
import { instantOf, isTimeZone, momentIn, wallTime } from './zones.ts';

it.each([
  ['2027-01-12T16:00', 'Asia/Shanghai', '2027-01-12T08:00Z'],
  ['2027-07-12T09:00', 'Europe/London', '2027-07-12T08:00Z'],
  ['2027-01-12T00:15', 'Asia/Kathmandu', '2027-01-11T18:30Z'],
  ['2027-01-12T20:00', 'America/St_Johns', '2027-01-12T23:30Z'],
  // Clocks show this one twice.
  ['2027-10-31T01:30', 'Europe/London', '2027-10-31T00:30Z'],
  ['2027-03-28T02:00', 'Europe/London', '2027-03-28T01:00Z'],
])('reads %s in %s', (wall, zone, utc) => {
  expect(instantOf(wall, zone)).toBe(Date.parse(utc));
  expect(wallTime(Date.parse(utc), zone)).toBe(wall);
});

it('has no instant for a time that clocks skip, or for no time', () => {
  expect(instantOf('2027-03-28T01:30', 'Europe/London')).toBeUndefined();
  expect(instantOf('', 'UTC')).toBeUndefined();
});

it('names a zone with its offset on that day', () => {
  expect(momentIn(Date.parse('2027-07-01T12:00Z'), 'America/New_York')).toBe(
    '2027-07-01 08:00 (America/New York, UTC-04:00)',
  );
  expect(['Asia/Shanghai', 'Mars/Olympus', '+08:00', ''].map(isTimeZone)).toEqual([true, false, false, false]);
});
