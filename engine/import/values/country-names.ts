/** Spellings that trade statistics use and the ISO and CLDR lists lack. */
export const COUNTRY_ALIASES: Record<string, string> = {
  AE: 'UAE, U Arab Emts, United Arab Em, Utd Arab Emirates, Emirates, 阿联酋, ОАЭ, BAE, EAU',
  BA: 'Bosnia Herzegovina, Bosnia, Bosnia-Hercegov, 波黑',
  BN: 'Brunei, Brunei Darussalam',
  BO: 'Bolivia (Plurinational State of), 多民族玻利维亚国',
  BQ: 'Bonaire',
  BS: 'Bahamas',
  BY: 'Byelorussia, Belorussia, Белоруссия',
  CC: 'Cocos Islands',
  CD: `DR Congo, DRC, Congo DRC, Congo DR, Congo (Kinshasa), Democratic Republic of the Congo, Congo D Rep, RD Congo, RDC,
    Democratic Congo, 刚果(金), 刚果民主共和国, 民主刚果`,
  CF: 'Central African Republic, 中非',
  CG: 'Congo, Congo (Brazzaville), Republic of the Congo, Congo P Rep, 刚果(布), 刚果共和国',
  CH: 'Switzerland',
  CI: "Ivory Coast, Cote d'Ivoire, Cote d Ivoire, 科特迪瓦共和国",
  CN: "China, PRC, PR China, China P RP, People's Republic of China, China (mainland), China P R Mainland, 中华人民共和国, 中国大陆, 中国内地, КНР, Tiongkok, Cina",
  CV: 'Cape Verde, Cabo Verde',
  CX: 'Christmas Islands',
  CZ: 'Czech Republic, República Tcheca, Czechia, Czechia (Czech Republic), 捷克共和国',
  DE: 'Federal Republic of Germany, Alemanha',
  DO: 'Dominican Republic, 多米尼加, 多米尼加共和国',
  FK: 'Falkland Islands (Malvinas), Falkland Islands (Islas Malvinas)',
  FM: 'FS Micronesia, Micronesia, Federated States of Micronesia, 密克罗尼西亚联邦',
  FO: 'Faeroe Islands',
  GB: 'UK, U K, Great Britain, Britain, United Kingdom of Great Britain and Northern Ireland, Großbritannien, İngiltere, Inggris, Anh',
  HK: 'Hongkong, China Hong Kong SAR, Hong Kong SAR, Hong Kong China, China P R Hong Kong, 中国香港, 香港',
  IR: 'Iran, Islamic Republic of Iran',
  KG: 'Kyrgyz Republic, 吉尔吉斯',
  KN: 'St Kitts and Nevis, St Kitts-Nevis',
  KP: "North Korea, DPRK, Korea DPR, Korea DP RP, Democratic People's Republic of Korea, Korea Democratic Republic, КНДР",
  KR: 'Korea, South Korea, S Korea, Republic of Korea, Korea RP, Corea, Coreia, 한국, Corea del Sur, Coreia do Sul, 大韩民国, Южная Корея',
  LA: "Laos, Lao PDR, Lao People's Democratic Republic, Lao PD RP",
  LY: 'Libyan Arab Jamahiriya',
  MD: 'Moldova, Republic of Moldova',
  MK: 'North Macedonia, Macedonia, TFYR of Macedonia, Macedonia FYR, 马其顿',
  MM: 'Burma, Myanmar, Myanmar (Burma)',
  MO: 'Macau, Macao, China Macao SAR, Macao SAR, Macao China, China P R Macao, Macau China, 中国澳门, 澳门',
  NL: 'Holland, Netherland, Netherlands (Kingdom of the), Holanda, Países Baixos (Holanda)',
  PG: 'Papua N Gna',
  PS: 'Palestine, State of Palestine, Occupied Palestinian Territory, 巴勒斯坦',
  RU: 'Russia, Russian Federation, 俄罗斯联邦, Rusya Federasyonu',
  SA: 'Saudi Arab, KSA, 沙特',
  SG: 'Cingapura',
  SH: 'Saint Helena',
  SK: 'Slovak Republic',
  SS: 'Republic of South Sudan',
  SX: 'Sint Maarten, Saint Maarten',
  SY: 'Syria, Syrian Arab Republic',
  SZ: 'Swaziland, Suazilândia, Eswatini, Eswatini (Swaziland)',
  TF: 'Fr. South Antarctic Terr., French Southern and Antarctic Lands',
  TL: 'East Timor, Timor-Leste',
  TR: 'Turkey, Türkiye',
  TW: 'Taiwan, Chinese Taipei, Taiwan Province of China, Taiwan China, Taiwan (Formosa), 中国台湾, 台湾省, 台澎金马关税区',
  TZ: 'Tanzania, United Republic of Tanzania',
  US: 'USA, U S A, U S, United States, United States of America, EE UU, EEUU, EUA, Estados Unidos de América, Vereinigte Staaten, США, ABD, Mỹ',
  VA: 'Holy See, Holy See (Vatican City State), Vatican',
  VE: 'Bolivarian Republic of Venezuela, Venezuela RB',
  VG: 'Br. Virgin Islands, British Virgin Islands',
  VI: 'US Virgin Islands',
  VN: 'Vietnam, Viet Nam, Socialist Republic of Vietnam, Vietnam Soc Rep',
  WF: 'Wallis and Futuna Islands',
  XK: 'Kosovo',
};

/** Names that some list gives to one country, though they may mean another. */
export const AMBIGUOUS_NAMES = 'America, Virgin Islands, Америка, Amerika';

export const ABBREVIATIONS: Record<string, string> = {
  rep: 'republic',
  dem: 'democratic',
  fed: 'federation',
  isds: 'islands',
  isl: 'islands',
  is: 'islands',
  st: 'saint',
  n: 'northern',
  br: 'british',
  terr: 'territory',
};

export const WORLD_NAMES = `World, W00, WLD, World total, Total world, Whole world, All, All countries, All partners, All reporters,
  All origins, All destinations, Total, Total all countries, All countries total, Total for all countries, Total of all countries,
  All trading partners, Total all partners, Worldwide, Global, 全球, 世界, 全世界, 所有国家, 全部国家, 全部, 总值, 总计, 合计, 所有国家和地区,
  Mundo, Todos los países, Total mundo, Todos os países, Todos, Monde, Tous pays, Tous les pays, Welt, Alle Länder, Insgesamt, Dünya,
  Tüm ülkeler, Toplam, Мир, Весь мир, Все страны, Всего, Итого, Thế giới, Tất cả các nước, Dunia, Semua negara,
  Ensemble, Tous pays confondus, Total países, Gesamt, Tổng số, Jumlah, Grand total, Total general, Total geral, Genel toplam,
  Tổng cộng, Totale, Totaal, Totalt, Yhteensä, Ogółem, Razem, Celkem, Összesen, Σύνολο, Усього, 合計, 総計, 総額, 總計, 총계, 합계, 전체, รวม`;

/** Letter codes that ISO has withdrawn, or that publishers use in its place. */
export const OTHER_CODES: Record<string, string> = {
  CD: 'ZR, ZAR',
  FR: 'FX, FXX',
  GR: 'EL',
  ME: 'XM, MNT',
  MM: 'BU, BUR',
  RO: 'ROM',
  RS: 'XS, SER',
  TL: 'TP, TMP',
  XK: 'KV, KSV, KOS, XKX, XKO',
  Czechoslovakia: 'CSK',
  'East Germany': 'DD, DDR',
  'Netherlands Antilles': 'AN, ANT',
  'Northern Ireland': 'XI',
  'Serbia and Montenegro': 'CS, SCG',
  'United Kingdom without Northern Ireland': 'XU',
  USSR: 'SU, SUN',
  Yugoslavia: 'YU, YUG',
};

/** Former countries and territories without a code. Each is one place, and no group of countries. */
export const PLACES = `Czechoslovakia, East Germany, German Democratic Republic, Netherlands Antilles, Northern Ireland, Serbia and Montenegro,
  United Kingdom without Northern Ireland, USSR, Soviet Union, Yugoslavia, Yugoslav SFR, Belgium-Luxembourg, North Yemen, South Yemen,
  North Vietnam, South Vietnam, Ethiopia PDR, Gaza Strip, West Bank, Channel Islands, Canary Islands, Ceuta, Melilla, Midway Islands,
  Wake Island, Northern Cyprus, KKTC, Virgin Islands, Southern African Customs Union`;

/** For JavaScript, in folded text: words of a row that holds what no listed country does. */
export const RESIDUAL_PATTERN =
  `\\bn\\.? ?e\\.? ?[sci]\\b|not (elsewhere |otherwise )?(spec|incl|class|def|det|decl|alloc|stated)|elsewhere|
\\bun(spec|known|ident|alloc|decl|def)|confidential|secret|bunker|stores|provisions|high seas|free zone|zon[ae] franc|ser(best|\\.) ?bol|neutral zone|special categor|
international organi|low.value|no country|^(all )?others?\\b|^rest\\b|^remain|^(los )?demas|^otr[oa]s|^resto|^outr[oa]s|^demais|^autres|^reste|
^(ubrige|sonstige|andere)|^altri|^overige|^ovriga|^andre|^muut|^pozostale|^ostatni|^diger|^проч|^друг|^осталь|^інші|khac$|lain(nya)?$|
(nao|no|non|nicht) (definid|determin|declar|especific|specifi|ermittel)|其他|其它|其余|不详|その他|不明|${'기타'.normalize('NFKD')}`.replaceAll(
    '\n',
    '',
  );
