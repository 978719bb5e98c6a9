const FALLBACK = 'Portolan';

/** One line of at most `maxBytes` of UTF-8, never empty, with spaces for the signs that a provider bars. */
export function cleanSubject(subject: string, maxBytes: number, barred?: RegExp): string {
  const allowed = barred ? subject.replace(barred, ' ') : subject;
  const line = allowed.replace(/[\p{Cc}\p{Cf}\p{Cs}\s]+/gu, ' ').trim();
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(maxBytes));
  return line.slice(0, read).trim() || FALLBACK;
}
