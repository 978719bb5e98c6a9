/** A typed exchange rate. A comma is refused, since 1,234 is one number in London and another in Lima. */
export function parseRate(text: string): number | undefined {
  const digits = text.normalize('NFKC').trim();
  return /^\d*\.?\d+$/.test(digits) && Number(digits) > 0 ? Number(digits) : undefined;
}
