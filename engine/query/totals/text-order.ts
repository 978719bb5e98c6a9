/** As DuckDB orders texts, which is by code point. JavaScript puts those beyond 16 bits too early. */
export function inTextOrder(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** As DuckDB's `lower`, which takes one letter at a time and gives one. */
export const lowered = (text: string): string => text.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase();
