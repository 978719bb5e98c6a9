const MINUTE = 60_000;
const DAY = 86_400_000;

/** A name of the time zone database, such as `Asia/Shanghai`. */
export function isTimeZone(name: string): boolean {
  try {
    return /^[a-z]/i.test(name) && Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

/** Such as `+08:00`. */
function offsetText(instant: number, timeZone: string): string {
  const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(instant);
  return /GMT([+-]\d\d:\d\d)/.exec(text)?.[1] ?? '+00:00';
}

function offsetMs(instant: number, timeZone: string): number {
  const text = offsetText(instant, timeZone);
  return (text.startsWith('-') ? -MINUTE : MINUTE) * (Number(text.slice(1, 3)) * 60 + Number(text.slice(4)));
}

/** What clocks show there, as `YYYY-MM-DDTHH:mm`. */
export function wallTime(instant: number, timeZone: string): string {
  return new Date(instant + offsetMs(instant, timeZone)).toISOString().slice(0, 16);
}

/** When clocks there show this time: never if they skip it, and the first time if they show it twice. */
export function instantOf(wall: string, timeZone: string): number | undefined {
  const asUtc = Date.parse(`${wall}Z`);
  if (Number.isNaN(asUtc)) return undefined;
  return [asUtc - DAY, asUtc + DAY]
    .map((near) => asUtc - offsetMs(near, timeZone))
    .find((instant) => wallTime(instant, timeZone) === wall);
}

export function zoneLabel(instant: number, timeZone: string): string {
  return timeZone === 'UTC' ? timeZone : `${timeZone.replaceAll('_', ' ')}, UTC${offsetText(instant, timeZone)}`;
}

/** `2025-03-09 16:00 (Asia/Shanghai, UTC+08:00)` */
export function momentIn(instant: number, timeZone: string): string {
  return `${wallTime(instant, timeZone).replace('T', ' ')} (${zoneLabel(instant, timeZone)})`;
}
