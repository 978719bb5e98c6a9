/* The words and forms of descriptions, as parts of patterns. RE2 and JavaScript both read them. */

/** With any thousands separators and decimals. NUMBER tells which is which. */
export const FIGURE = String.raw`\d+(?:[.,]\d+)*`;
/** Letters, then digits: TH5170, AM-967, RYX-02-021A. */
export const CODE = String.raw`[A-Z]+-?\d[A-Z\d]*(?:-\d[A-Z\d]*)*`;

/** Words that end at a boundary, and Chinese ones, which have none. */
export interface Words {
  latin: string;
  han: string;
}

export const COUNT_LABELS: Words = { latin: 'QTY|QNTY|QUANTITY|TOTAL', han: '数量|共计?|合计' };
export const MODEL_LABELS: Words = { latin: 'MODEL|ITEM|ART|PART|P/N|REF|SKU', han: '型号|货号' };
export const COUNTS: Words = {
  latin: 'PCS?|PIECES?|NOS|SETS?|UNITS?|PAIRS?|PRS',
  han: '个|件|只|套|台|支|双|条|张|把',
};

/** Each size's units, with how many of the first one they are. */
export const SIZES = {
  volume: [
    { latin: 'ML|CC', han: '毫升', factor: 1 },
    { latin: 'CL', han: '厘升', factor: 10 },
    { latin: 'L|LTRS?|LIT(?:RE|ER)S?', han: '公?升', factor: 1000 },
  ],
  length: [
    { latin: 'MM', han: '毫米', factor: 1 },
    { latin: 'CMS?', han: '厘米|公分', factor: 10 },
    { latin: 'M|MTRS?|MET(?:RE|ER)S?', han: '米', factor: 1000 },
    { latin: 'INCH(?:ES)?', han: '英寸', factor: 25.4 },
    { latin: 'FT|FEET', han: '英尺', factor: 304.8 },
  ],
  weight: [
    { latin: 'KGS?', han: '千克|公斤', factor: 1 },
    { latin: 'G|GMS?|GRAMS?', han: '克', factor: 0.001 },
    { latin: 'MG', han: '毫克', factor: 0.000001 },
    { latin: 'TONNES?|MT', han: '吨', factor: 1000 },
    { latin: 'LBS?', han: '磅', factor: 0.45359237 },
  ],
} satisfies Record<string, (Words & { factor: number })[]>;

const anyOf = (...all: Words[]): string => all.flatMap(({ latin, han }) => [latin, han]).join('|');

/** What stands before a value to name it, even without a colon. */
export const LABELS = anyOf(COUNT_LABELS, MODEL_LABELS, {
  latin: 'NO|WT|WEIGHT|SIZE|GRADE|BRAND|PRICE|USD|EUR|CNY|RMB|INR',
  han: '品牌|规格|含量|容量|净重|毛重|单价',
});
export const UNITS = anyOf(COUNTS, ...Object.values(SIZES).flat(), {
  latin: 'CTNS?|CARTONS?|BAGS?|BOX(?:ES)?|ROLLS?|PACKS?|DOZ|OZ|GSM|PCT|[%％‰°℃]',
  han: '箱|包|袋|瓶|盒|卷|瓦|伏|度',
});
