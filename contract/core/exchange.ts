const [LEAST_CNY, MOST_CNY] = [2, 30];

/**
 * A shop currency's units to one yuan, from a rate quoted either way round. Each of them is worth several yuan, so 7.1
 * and 0.14 can only mean the same. A number that fits neither way gives `undefined`.
 */
export function unitsPerYuan(quoted: number): number | undefined {
  if (quoted >= LEAST_CNY && quoted <= MOST_CNY) return 1 / quoted;
  return quoted >= 1 / MOST_CNY && quoted <= 1 / LEAST_CNY ? quoted : undefined;
}
