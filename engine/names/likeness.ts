/** Whether one insertion, deletion, change or swap of neighbours turns one text into the other. */
export function isOneSlipApart(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at + 1), b.slice(at + 1)];
  return restA === restB || restA === b.slice(at) || restB === a.slice(at) || isSwapAt(a, b, at);
}

const isSwapAt = (a: string, b: string, at: number): boolean =>
  a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);

export const undoubled = (word: string): string => word.replace(/(.)\1/g, '$1');

/** The same for words that differ only in doubled letters or in the order of their letters after the first. */
export function slipKey(word: string): string {
  const single = undoubled(word);
  return single.slice(0, 1) + [...new Set(single.slice(1))].sort().join('');
}

/** A swap or a doubled letter, which fingers make and which seldom turn one name into another. */
export function isFingerSlip(a: string, b: string): boolean {
  if (!isOneSlipApart(a, b)) return false;
  const sorted = (word: string): string => word.split('').sort().join('');
  return undoubled(a) === undoubled(b) || sorted(a) === sorted(b);
}

/** "Elec" for "electric", or "Shpg" for "shipping". */
export function abbreviates(short: string, word: string): boolean {
  if (short.length < 3 || word.length < short.length + 2) return false;
  if (word.startsWith(short)) return true;
  if (/[aeiou]/.test(short.slice(1)) || short[0] !== word[0]) return false;
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}
