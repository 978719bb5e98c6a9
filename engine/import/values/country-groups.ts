import { everyLanguage } from './languages.ts';
import { dictionary, squeeze } from './text.ts';

const EU = 'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK';
const EFTA = 'CH IS LI NO';
const EUROPE = `${EU} ${EFTA} AD AL BA BY FO GB GI MC MD ME MK RS RU SM UA VA XK`;
const ASEAN = 'BN ID KH LA MM MY PH SG TH TL VN';
const GULF = 'AE BH KW OM QA SA';
const MIDDLE_EAST = `${GULF} IL IQ IR JO LB PS SY YE`;
const EAST_ASIA = 'CN HK JP KP KR MN MO TW';
const SOUTH_ASIA = 'AF BD BT IN LK MV NP PK';
const CENTRAL_ASIA = 'KG KZ TJ TM UZ';
const NORTH_AFRICA = 'DZ EG LY MA TN';
const SUB_SAHARA = `AO BF BI BJ BW CD CF CG CI CM CV DJ ER ET GA GH GM GN GQ GW KE KM LR LS MG ML MR MU MW MZ NA NE NG RW
  SC SD SL SN SO SS ST SZ TD TG TZ UG ZA ZM ZW`;
const SOUTH_AMERICA = 'AR BO BR CL CO EC GY PE PY SR UY VE';
const LATIN_AMERICA = `${SOUTH_AMERICA} AG AW BB BS BZ CR CU CW DM DO GD GT HN HT JM KN KY LC MX NI PA PR SV TT VC`;
const OCEANIA = 'AU FJ FM KI MH NC NR NZ PF PG PW SB TO TV VU WS';
const ASIA = `${ASEAN} ${EAST_ASIA} ${SOUTH_ASIA} ${CENTRAL_ASIA} ${MIDDLE_EAST} AM AZ GE TR`;
const EURO_AREA = 'AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK';
const G7 = 'CA DE FR GB IT JP US';

/** What "China" stands for beside "China, mainland". */
export const GREATER_CHINA = 'Greater China';

/** Each group's members, and its names. Publishers draw regions differently, so the figures have the last word. */
const GROUPS = {
  [EU]: `EU, EU-27, EU27 2020, EU-25, European Union, European Union 27, Intra-EU, Intra-EU27, INT EU27 2020, UE, UE-27, Unión Europea,
    União Europeia, Union européenne, Europäische Union, EU-Länder, Avrupa Birliği, AB-27, ЕС, Страны ЕС, Евросоюз, Европейский союз,
    Liên minh châu Âu, Uni Eropa, 欧盟, 欧洲联盟`,
  [EURO_AREA]: 'Euro area, Eurozone, Zona euro, Zone euro, 欧元区',
  'AT BE DE DK ES FI FR GB GR IE IT LU NL PT SE': 'EU-15, UE-15',
  'BE LU NL': 'Benelux',
  'DK FI IS NO SE': 'Nordic countries, Nordics',
  'CN HK MO TW': GREATER_CHINA,
  [`${EU} GB`]: 'EU-28, UE-28, AB-28, ЕС-28, European Union 28, Intra-EU28',
  [EFTA]: 'EFTA, AELC, AELE',
  [EUROPE]: 'Europe, Europa, Avrupa, Европа, Châu Âu, Eropa, 欧洲',
  [`${EUROPE} ${CENTRAL_ASIA} AM AZ GE TR`]: 'Europe & Central Asia, Europe and Central Asia',
  [`${CENTRAL_ASIA} AM AZ BY MD RU UA`]: 'CIS, СНГ, Страны СНГ, GUS, BDT, 独联体',
  'AM BY KG KZ RU': 'EAEU, Eurasian Economic Union, ЕАЭС, Страны ЕАЭС',
  [ASEAN]: 'ASEAN, ASEAN-10, АСЕАН, 东盟, 东南亚国家联盟, Southeast Asia, 东南亚',
  [`${ASEAN} AU CN JP KR NZ`]: 'RCEP',
  [`${ASEAN} ${EAST_ASIA} ${OCEANIA}`]: 'East Asia & Pacific, East Asia and Pacific',
  [EAST_ASIA]: 'East Asia, Eastern Asia, 东亚',
  [SOUTH_ASIA]: 'South Asia, Southern Asia, SAARC, 南亚',
  [CENTRAL_ASIA]: 'Central Asia, 中亚',
  [GULF]: 'GCC, Gulf Cooperation Council, 海合会',
  [MIDDLE_EAST]: 'Middle East, Oriente Medio, Oriente Médio, Moyen-Orient, 中东',
  [`${MIDDLE_EAST} ${NORTH_AFRICA}`]: 'MENA, Middle East & North Africa, Middle East and North Africa',
  [ASIA]: 'Asia, Asie, Asien, Asya, Азия, Châu Á, 亚洲',
  [`${NORTH_AFRICA} ${SUB_SAHARA}`]: 'Africa, Afrique, Afrika, Африка, Châu Phi, 非洲',
  [NORTH_AFRICA]: 'North Africa, Northern Africa',
  [SUB_SAHARA]: 'Sub-Saharan Africa',
  'CA US':
    'North America, Northern America, América del Norte, América do Norte, Amérique du Nord, Nordamerika, 北美洲',
  'CA MX US': 'NAFTA, USMCA, TLCAN, T-MEC',
  [SOUTH_AMERICA]: 'South America, América del Sur, Sudamérica, América do Sul, Amérique du Sud, Südamerika, 南美洲',
  [LATIN_AMERICA]:
    'Latin America, South and Central America, Latin America & Caribbean, Latin America and the Caribbean, América Latina, ALADI, 拉丁美洲',
  [`${LATIN_AMERICA} CA US`]: 'Americas, Western Hemisphere, Amérique, Châu Mỹ, 美洲',
  'AR BO BR PY UY VE': 'Mercosur, Mercosul',
  'BO CO EC PE': 'Andean Community, Comunidad Andina',
  [OCEANIA]: 'Oceania, Océanie, Ozeanien, Океания, Châu Đại Dương, 大洋洲',
  [G7]: 'G7',
  [`${G7} AR AU BR CN ID IN KR MX RU SA TR ZA`]: 'G20',
  'AE BR CN EG ET ID IN IR RU ZA': 'BRICS, БРИКС, 金砖国家',
  'AU BN CA CL CN HK ID JP KR MX MY NZ PE PG PH RU SG TH TW US VN': 'APEC, АТЭС, 亚太经合组织',
  'AE CG DZ GA GQ IQ IR KW LY NG SA VE': 'OPEC, OPEP, ОПЕК',
  [`${G7} AT AU BE CH CL CO CR CZ DK EE ES FI GR HU IE IL IS KR LT LU LV MX NL NO NZ PL PT SE SI SK TR`]:
    'OECD, OCDE, ОЭСР',
};

const listedMembers = dictionary(GROUPS);
const isOutsideEu = dictionary({
  yes: 'Extra-EU, Extra-EU27, Extra-EU28, EXT EU27 2020, Non-EU, Extra-UE, Drittländer, Pays tiers',
});

/** Regions that `Intl` can name, by their codes. */
const REGIONS = {
  '002': 'Africa',
  '005': 'South America',
  '009': 'Oceania',
  '019': 'Americas',
  '142': 'Asia',
  '150': 'Europe',
  '419': 'Latin America',
  EU: 'EU',
  EZ: 'Euro area',
};
let regionNames: Map<string, string> | undefined;

function regionInAnyLanguage(name: string): string | undefined {
  regionNames ??= new Map(
    everyLanguage().flatMap((language) => {
      const names = new Intl.DisplayNames([language], { type: 'region', fallback: 'none' });
      return Object.entries(REGIONS).map(([code, english]) => [squeeze(names.of(code) ?? english), english] as const);
    }),
  );
  return regionNames.get(squeeze(name));
}

/** Whether a country may belong to the group of this name. Nothing if the name is no group's whose members are known. */
export function countryGroup(name: string): ((code: string) => boolean) | undefined {
  // "Total ASEAN", "European Union (EU)", "OECD - Organisation for…".
  const plain = name.replace(/^(total|jumlah)[\s,]+|[\s,]+(total|countries)$/i, '');
  if (/\b(excl|without|except|other|minus)/i.test(plain)) return undefined;
  for (const spelling of [name, plain, plain.replace(/\s*([(（]|\s[-–]\s).*$/, '')]) {
    const members = (listedMembers(spelling) ?? listedMembers(regionInAnyLanguage(spelling) ?? ''))?.split(/\s+/);
    if (members) return (code) => members.includes(code);
    if (isOutsideEu(spelling)) return (code) => !EU.includes(code);
  }
  return undefined;
}
