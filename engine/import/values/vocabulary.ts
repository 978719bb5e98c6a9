import type { Flow, Transport } from '../../../contract/trade/fields.ts';
import { dictionary, fold, isBlank, wholeDigits } from './text.ts';

export const IMPORT_WORDS = `import, imports, imported, importación, importaciones, importação, importações, importation, importations, einfuhr,
  einfuhren, importe, ithalat, импорт, ввоз, nhập khẩu, impor, 进口, 進口, 輸入, 수입`;
export const EXPORT_WORDS = `export, exports, exported, exportación, exportaciones, exportação, exportações, exportation, exportations, ausfuhr,
  ausfuhren, exporte, ihracat, экспорт, вывоз, xuất khẩu, ekspor, 出口, 輸出, 수출`;

const flowWord = dictionary({
  import: `${IMPORT_WORDS}, m, i, im, imp, impo, in, inbound, им, nk, nhập, general imports, total imports, gross imports, imports for consumption`,
  export: `${EXPORT_WORDS}, x, e, ex, exp, expo, out, outbound, эк, xk, xuất, total exports, gross exports`,
  importPart: `re-import, re-imports, rm, fm, mip, mop, mif, foreign import, reimportación, reimportação, 复进口, реимпорт,
    import of goods for inward processing, import of goods after outward processing, import on intra-firm trade`,
  exportPart: `re-export, re-exports, rx, rex, dx, xip, xop, xif, domestic export, domestic exports, foreign exports, national exports,
    reexportación, reexportaciones, reexportação, réexportations, 复出口, 转口, реэкспорт,
    export of goods after inward processing, export of goods for outward processing, export on intra-firm trade`,
  both: 'total, total trade, trade balance, balance, imports and exports, 进出口, 合计, 差额, saldo, оборот, сальдо',
});

/** `part` is a share of the flow, such as its re-exports. `both` is a sum or balance of the two flows. */
export function parseFlow(text: string): { flow: Flow | null; level: 'whole' | 'part' | 'both' } | undefined {
  const word = flowWord(text);
  if (!word) return undefined;
  if (word === 'both') return { flow: null, level: 'both' };
  return { flow: word.startsWith('import') ? 'import' : 'export', level: word.endsWith('Part') ? 'part' : 'whole' };
}

/** The flow with which a customs regime begins: "Importación para el consumo", "ЭК 10". */
export function flowOfRegime(text: string): ReturnType<typeof parseFlow> {
  const [first = '', second = ''] = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  const starts = [text, `${first} ${second}`, first].filter((start) => !/^(\p{L}|in|out)\s*$/iu.test(start));
  return starts.map((start) => parseFlow(start)).find((found) => found?.flow);
}

const TRANSPORT_WORDS: [Transport, RegExp][] = [
  ['rail', /rail|train|ferro|ferrea|^fer$|bahn|demir ?yolu|железнодор|^ж\/?д$|duong sat|kereta|铁路/],
  ['pipeline', /pipe|ducto|duto|tuberia|conduite|rohrleitung|boru|трубопровод|duong ong|pipa|管道/],
  ['air', /\bair|aere|aerien|avion|luft|hava|авиа|воздуш|hang khong|udara|空运|航空/],
  [
    'sea',
    /\bsea|ocean|vessel|\bship\b|\bboat|marit|marine|^mer$|^see|schiff|deniz|морск|^море$|duong bien|laut|^water|海运|水路|水运|江海/,
  ],
  [
    'road',
    /road|truck|lorry|^land$|carretera|terrestre|camion|rodovi|rout|strasse|lkw|kara ?yolu|авто|duong bo|darat|公路|汽车|陆运/,
  ],
  ['post', /\bpost|mail|courier|correo|correio|почт|buu|^pos$|邮/],
  ['other', /^other|^otro|^outro|^autre|^sonstig|^diger|^проч|^khac|^lain|inland water|fluvial|self.propel|其他|其它/],
];

export function knownTransport(text: string): Transport | undefined {
  const plain = fold(text).trim();
  return text.length > 60 ? undefined : TRANSPORT_WORDS.find(([, words]) => words.test(plain))?.[0];
}

export function parseTransport(text: string): Transport | null {
  if (isBlank(text) || /^(na|unknown)$/i.test(text)) return null;
  return wholeDigits(text) ? null : (knownTransport(text) ?? 'other');
}

const INCOTERM = /^(EXW|FCA|FAS|FOB|CFR|CNF|C&F|CIF|CPT|CIP|DAP|DPU|DAT|DDP|DDU|DAF|DES|DEQ)\b/i;

export const knownIncoterm = (text: string): string | undefined => INCOTERM.exec(text)?.[1]?.toUpperCase();

/** In a column that splits a total by transport, customs procedure or place: the row that is not split. */
export const UNSPLIT_PATTERN =
  'c00|totals?|total (mot|cpc|modes? of transport|customs procedure codes?)|all( (mots|cpcs|modes.*|ports|districts|provinces|regions))?|合计|总计|全部|insgesamt|всего|итого|toplam';

/** Labels that only a sum carries. "Total" alone is not one, since it is also a company. */
export const SUM_PATTERN =
  'sub[- ]?totals?|sous[- ]total|grand totals?|total general|total geral|total général|zwischensumme|gesamtsumme|gesamtergebnis|ara toplam|genel toplam|общий итог|tổng cộng|小计';
export const TOTAL_PATTERN = `${SUM_PATTERN}|totals?|totale|totaux|sum|summe|gesamt|insgesamt|toplam|итого|всего|tổng|jumlah|合\\s*计|总\\s*计|总值|汇总|合計|総計|総額|총계|합계|소계`;
