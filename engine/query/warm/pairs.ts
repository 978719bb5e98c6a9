const placeOf = (first: number, second: number): number => {
  const mixed = Math.imul(first ^ Math.imul(second, 0x85ebca6b), 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
};

/** Numbers pairs of 32-bit integers from 0, as they are first met. A `Map` would need an object or a text for each. */
export class Pairs {
  size = 0;
  #pairs: Int32Array;
  /** Each holds a pair's number plus one. Half of them stay free. */
  #slots: Int32Array;

  constructor(expected = 0) {
    this.#pairs = new Int32Array(2 ** Math.ceil(Math.log2(2 * expected + 16)));
    this.#slots = new Int32Array(this.#pairs.length);
  }

  get bytes(): number {
    return this.#pairs.byteLength + this.#slots.byteLength;
  }

  /** -1 for a pair that was never met. */
  find(first: number, second: number): number {
    return (this.#slots[this.#slotOf(first, second)] ?? 0) - 1;
  }

  numberOf(first: number, second: number): number {
    const slot = this.#slotOf(first, second);
    const known = this.#slots[slot];
    if (known) return known - 1;
    this.#pairs[2 * this.size] = first;
    this.#pairs[2 * this.size + 1] = second;
    this.#slots[slot] = ++this.size;
    if (2 * this.size === this.#slots.length) this.#grow();
    return this.size - 1;
  }

  first(number: number): number {
    return this.#pairs[2 * number] ?? 0;
  }

  second(number: number): number {
    return this.#pairs[2 * number + 1] ?? 0;
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const pairs = this.#pairs;
    const mask = slots.length - 1;
    for (let slot = placeOf(first, second) & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot];
      if (!held || (pairs[2 * held - 2] === first && pairs[2 * held - 1] === second)) return slot;
    }
  }

  #grow(): void {
    const pairs = new Int32Array(4 * this.#pairs.length);
    pairs.set(this.#pairs);
    this.#pairs = pairs;
    this.#slots = new Int32Array(pairs.length);
    for (let number = 0; number < this.size; number++)
      this.#slots[this.#slotOf(this.first(number), this.second(number))] = number + 1;
  }
}

/** Up to so many possible pairs for each that is met, a table of them all is quicker than hashing. */
const ROOM_PER_PAIR = 8;

/** The same for pairs of small numbers, which are below `firsts` and `seconds`. It will be asked about `times` times. */
export class Numbering {
  size = 0;
  readonly #seconds: number;
  readonly #table: Int32Array;
  readonly #pairs: Pairs | undefined;

  constructor(firsts: number, seconds: number, times: number) {
    const isSmall = firsts * seconds <= ROOM_PER_PAIR * times;
    this.#seconds = seconds;
    this.#table = new Int32Array(isSmall ? firsts * seconds : 0);
    this.#pairs = isSmall ? undefined : new Pairs(times);
  }

  numberOf(first: number, second: number): number {
    if (!this.#pairs) return (this.#table[first * this.#seconds + second] ||= ++this.size) - 1;
    const number = this.#pairs.numberOf(first, second);
    this.size = this.#pairs.size;
    return number;
  }
}
