function pairsOf(text: string): Map<string, string> {
  return new Map(
    text
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.slice(0, 1), pair.slice(1)]),
  );
}

/** Letters whose mark is part of the character, so that decomposing does not take it off. */
const MARKED_LETTERS = pairsOf('øo łl đd ðd þth æae œoe ßss ıi ħh');
/** How those who lack these letters write them. */
const WRITTEN_OUT = pairsOf('äae öoe üue åaa øoe');

const CYRILLIC =
  pairsOf(`аa бb вv гg дd еe ёe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь
  эe юyu яya іi їyi єye ґg`);

/** The traditional characters that are common in the names of firms and ports. */
const TRADITIONAL =
  pairsOf(`國国 際际 貿贸 業业 實实 進进 發发 電电 機机 廠厂 東东 華华 龍龙 興兴 達达 豐丰 寶宝 廣广 蘇苏 灣湾 臺台
  術术 設设 備备 醫医 藥药 紡纺 織织 裝装 鋼钢 鐵铁 農农 產产 運运 輸输 責责 團团 聯联 開开 長长 陽阳 順顺 億亿 萬万 環环 紙纸 膠胶
  製制 車车 氣气 網网 絡络 訊讯 資资 務务 鴻鸿 榮荣 遠远 偉伟 慶庆 寧宁 連连 島岛 門门 廈厦 漢汉 錫锡 鎮镇 縣县 區区 銀银 鋁铝 銅铜
  礦矿 糧粮 飲饮 漁渔 韓韩 歐欧 亞亚 創创 優优 勝胜 凱凯 匯汇 滙汇 協协 樂乐 潤润 澤泽 維维 綠绿 藝艺 貨货 購购 銷销 錦锦 雙双 雲云
  飛飞 馬马 鳳凤 鵬鹏 麗丽 學学 體体 導导 儀仪 節节 質质 鏈链 應应 輕轻 纖纤 傢家 俱具 眾众 義义 書书 恆恒 瀾澜 嵐岚 鶴鹤 會会 無无
  濟济 遼辽 陝陕 貴贵 蘭兰 寬宽 晉晋 紅红 藍蓝 輝辉 銳锐 鑽钻 揚扬 濱滨 瀋沈 溫温 紹绍 動动 禮礼 財财 聖圣 賓宾 頭头 陸陆 總总 經经`);

const replacing = (text: string, letters: Map<string, string>): string =>
  text.replace(/[^ -~]/gu, (letter) => letters.get(letter) ?? letter);

export const isPlain = (text: string): boolean => /^[ -~]*$/.test(text);

export function withoutAccents(text: string): string {
  // Only the marks of Latin, Greek and Cyrillic: in Thai or Japanese, a mark makes another letter.
  return replacing(
    text
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC'),
    MARKED_LETTERS,
  );
}

export const inUsualScript = (text: string): string => replacing(replacing(text, CYRILLIC), TRADITIONAL);

/** A name in lower case, without accents, in Latin letters or simplified Chinese. "Müller" gives "muller" and "mueller". */
export function foldings(name: string): string[] {
  if (isPlain(name)) return [name.toLowerCase()];
  const text = inUsualScript(name.normalize('NFKC').toLowerCase());
  return [...new Set([text, replacing(text, WRITTEN_OUT)].map(withoutAccents))];
}

/** Apostrophes join, as in "O'Neill". Chinese is set apart from the Latin words and numbers beside it. */
export function wordsOf(folded: string): string[] {
  return folded.replace(/['’`]/g, '').match(/\p{Script=Han}+|[[\p{L}\p{M}\p{N}]--\p{Script=Han}]+/gv) ?? [];
}
