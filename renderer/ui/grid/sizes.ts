export const ROW_HEIGHT = 28;

/** Wide enough for a number, which must never be cut short. */
export function widthForNumber(text: string): number {
  return Math.ceil(text.length * 7.3) + 20;
}
