export interface Language {
  locale: string;
  country: string;
  year: string;
  month: string;
  flow: string;
  import: string;
  export: string;
  value: string;
  weight: string;
  measure: string;
  unit: string;
  product: string;
  code: string;
  total: string;
  others: string;
  title: string;
  note: string;
  kg: string;
  tonnes: string;
  /** Oranges, lemons, apples and pears; then the names of the first two together and of the last two. */
  goods: string[];
  /** Ways to write a scale, with `¤` for the currency. */
  scales: Record<number, string[]>;
}

const WORDS =
  'country year month flow import export value weight measure unit product code total others title note kg tonnes';

function language(locale: string, words: string, goods: string, scales: Record<number, string[]>): Language {
  const own = words.split('|');
  const named = Object.fromEntries(WORDS.split(' ').map((key, index) => [key, own[index]]));
  return { ...named, locale, goods: goods.split('|'), scales } as Language;
}

export const ENGLISH = language(
  'en',
  'Partner|Year|Month|Flow|Imports|Exports|Value|Net weight|Indicator|Unit|Product|HS code|Total|Other countries|Foreign trade by country|Note|kg|tonnes',
  'Oranges|Lemons|Apples|Pears|Citrus fruit|Pome fruit',
  { 1e3: ['thousand ¤', "¤ '000", '1000 ¤', '¤ thousands', 'k¤'], 1e6: ['million ¤', '¤ mn', '¤ millions', '¤ m'] },
);

export const LANGUAGES: Language[] = [
  ENGLISH,
  language(
    'es',
    'País|Año|Mes|Flujo|Importaciones|Exportaciones|Valor|Peso neto|Indicador|Unidad|Producto|Partida|Total general|Otros países|Comercio exterior por país|Nota|kg|toneladas',
    'Naranjas|Limones|Manzanas|Peras|Cítricos|Frutas de pepita',
    { 1e3: ['miles de ¤'], 1e6: ['millones de ¤', 'mill. ¤'] },
  ),
  language(
    'pt',
    'País|Ano|Mês|Fluxo|Importação|Exportação|Valor|Peso líquido|Indicador|Unidade|Produto|Código SH|Total geral|Outros países|Comércio exterior por país|Nota|kg|toneladas',
    'Laranjas|Limões|Maçãs|Peras|Citrinos|Pomóideas',
    { 1e3: ['mil ¤', 'milhares de ¤'], 1e6: ['milhões de ¤', '¤ milhões'] },
  ),
  language(
    'fr',
    'Pays|Année|Mois|Flux|Importations|Exportations|Valeur|Poids net|Indicateur|Unité|Produit|Code SH|Ensemble|Autres pays|Commerce extérieur par pays|Note|kg|tonnes',
    'Oranges|Citrons|Pommes|Poires|Agrumes|Fruits à pépins',
    { 1e3: ["milliers d'¤", 'k¤'], 1e6: ["millions d'¤", 'M¤'] },
  ),
  language(
    'de',
    'Land|Jahr|Monat|Richtung|Einfuhr|Ausfuhr|Wert|Gewicht|Merkmal|Einheit|Ware|HS-Code|Insgesamt|Übrige Länder|Außenhandel nach Ländern|Hinweis|kg|Tonnen',
    'Orangen|Zitronen|Äpfel|Birnen|Zitrusfrüchte|Kernobst',
    { 1e3: ['Tsd. ¤', '1 000 ¤'], 1e6: ['Mio. ¤', 'Millionen ¤'] },
  ),
  language(
    'ru',
    'Страна|Год|Месяц|Направление|Импорт|Экспорт|Стоимость|Вес нетто|Показатель|Единица измерения|Товар|Код ТН ВЭД|Всего|Прочие страны|Внешняя торговля по странам|Примечание|кг|тонн',
    'Апельсины|Лимоны|Яблоки|Груши|Цитрусовые|Семечковые',
    { 1e3: ['тыс. ¤'], 1e6: ['млн ¤'] },
  ),
  language(
    'zh',
    '贸易伙伴|年份|月份|进出口类型|进口|出口|金额|净重|指标|单位|商品名称|商品编码|合计|其他国家|分国别对外贸易|注|千克|吨',
    '橙|柠檬|苹果|梨|柑橘类|仁果类',
    { 1e3: ['千¤'], 1e4: ['万¤'], 1e6: ['百万¤'] },
  ),
  language(
    'ja',
    '国名|年|年月|輸出入|輸入|輸出|金額|重量|項目|単位|品名|HSコード|総額|その他|国別貿易額|注|kg|トン',
    'オレンジ|レモン|りんご|なし類|かんきつ類|仁果類',
    { 1e3: ['千¤'], 1e6: ['百万¤'] },
  ),
  language(
    'ko',
    '국가|연도|기간|수출입구분|수입|수출|금액|중량|항목|단위|품목명|HS코드|총계|기타|국가별 무역 실적|주|kg|톤',
    '오렌지|레몬|사과|배|감귤류|인과류',
    { 1e3: ['천 ¤'], 1e6: ['백만 ¤'] },
  ),
];

/** For countries under English headers. */
export const OTHER_LOCALES = ['it', 'pl', 'nl', 'tr', 'fi', 'el', 'th', 'ar', 'vi', 'id'];
export const FOREIGN_TOTALS = ['Yhteensä', 'Ogółem', 'Összesen', 'Celkem', 'Jumla', 'Kokku', 'Σύνολο', 'รวม'];

const CURRENCY_NAMES: Record<string, Record<string, string>> = {
  en: { USD: 'US$' },
  zh: { USD: '美元', EUR: '欧元' },
  ja: { USD: '米ドル', EUR: 'ユーロ', JPY: '円' },
  ru: { USD: 'долл. США', EUR: 'евро' },
};

export const currencyNames = ({ locale }: Language, code: string): string[] => [
  code,
  CURRENCY_NAMES[locale]?.[code] ?? code,
];
