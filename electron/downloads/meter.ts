const WINDOW_MS = 5000;
const SHORTEST_MS = 300;

/** The pace of a growing amount over the last few seconds. */
export class Meter {
  #samples: { time: number; amount: number }[] = [];

  /** Per second, or `null` until there is enough to tell. */
  pace(amount: number, time = Date.now()): number | null {
    if (amount < (this.#samples.at(-1)?.amount ?? 0)) this.#samples = [];
    if (time - (this.#samples.at(-1)?.time ?? -Infinity) >= SHORTEST_MS) this.#samples.push({ time, amount });
    while (time - (this.#samples[1]?.time ?? time) > WINDOW_MS) this.#samples.shift();
    const [first] = this.#samples;
    if (!first || time - first.time < SHORTEST_MS || amount === first.amount) return null;
    return ((amount - first.amount) * 1000) / (time - first.time);
  }
}
