const COUNTS_AND_MONEY = new Set(
  `qty quantity total pc pcs piece pieces nos set sets unit units pair pairs doz dozen ctn ctns kgs
   usd eur inr rmb cny gbp`.split(/\s+/),
);
const FILLERS = new Set(
  `a an and are as at be by for from in is it no not of on or other per than the to whether with without excl incl nes
   etc grade size type mm cm kg de del la el en y para con sin por los las do da dos das com sem em du des le les et und mit der die für
   的 和 及 或 与 用 其他 其它 型号 品牌 规格 用途 成分 含量`.split(/\s+/),
);

/** A percentage, a run of Chinese, or a word or code with the signs inside it, such as "17/18" and "non-GMO". */
const TOKEN =
  /\d+(?:[.,]\d+)?\s?%|\p{Script=Han}+|[[\p{L}\p{M}\p{N}]--\p{Script=Han}]+(?:[.\/\-][[\p{L}\p{N}]--\p{Script=Han}]+)*/gv;
export const HAN = /\p{Script=Han}/u;
const chinese = new Intl.Segmenter('zh', { granularity: 'word' });

/** The dictionary lacks most names of chemicals, and leaves them as single characters. Those are joined again. */
function chineseWords(run: string): string[] {
  const words: string[] = [];
  let loose = '';
  const settle = (): void => {
    const before = loose.length === 1 ? (words.pop() ?? '') : '';
    if (loose) words.push(before + loose);
    loose = '';
  };
  for (const { segment } of chinese.segment(run)) {
    if (segment.length === 1 && !FILLERS.has(segment)) loose += segment;
    else {
      settle();
      words.push(segment);
    }
  }
  settle();
  return words;
}

export interface Word {
  text: string;
  /** What stands between it and the word before: a space, nothing, or `null` for anything else. */
  gap: string | null;
}

export function wordsOf(description: string): Word[] {
  const text = description.normalize('NFKC');
  const hasChinese = HAN.test(text);
  const words: Word[] = [];
  let end = -1;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const gap = index === end ? '' : index === end + 1 && text[end] === ' ' ? ' ' : null;
    end = index + token.length;
    if (hasChinese && HAN.test(token))
      words.push(...chineseWords(token).map((part, place) => ({ text: part, gap: place > 0 ? '' : gap })));
    else words.push({ text: token.endsWith('%') ? token.replace(/\s/, '') : token, gap });
  }
  return words;
}

/** Says nothing of the goods: "of", or a count or price however it is joined, as "600PCS" and "PCS/USD" are. */
export function isFiller(word: string): boolean {
  const lower = word.toLowerCase();
  return FILLERS.has(lower) || (lower.match(/\p{L}+/gu)?.every((part) => COUNTS_AND_MONEY.has(part)) ?? false);
}
