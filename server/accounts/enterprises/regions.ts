import type { Translated } from '../../../contract/core/messages.ts';
import type { Option } from '../../../contract/platform/kit/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';

/** By the United Nations' M49 code of the region. */
const COUNTRIES = {
  '142':
    'AE AF AM AZ BD BH BN BT CN CY GE HK ID IL IN IQ IR JO JP KG KH KP KR KW KZ LA LB LK MM MN MO MV MY NP OM PH PK PS QA SA SG SY TH TJ TL TM TR TW UZ VN YE',
  '150':
    'AD AL AT AX BA BE BG BY CH CZ DE DK EE ES FI FO FR GB GG GI GR HR HU IE IM IS IT JE LI LT LU LV MC MD ME MK MT NL NO PL PT RO RS RU SE SI SJ SK SM UA VA XK',
  '003':
    'AG AI AW BB BL BM BQ BS BZ CA CR CU CW DM DO GD GL GP GT HN HT JM KN KY LC MF MQ MS MX NI PA PM PR SV SX TC TT US VC VG VI',
  '005': 'AR BO BR BV CL CO EC FK GF GS GY PE PY SR UY VE',
  '002':
    'AO BF BI BJ BW CD CF CG CI CM CV DJ DZ EG EH ER ET GA GH GM GN GQ GW IO KE KM LR LS LY MA MG ML MR MU MW MZ NA NE NG RE RW SC SD SH SL SN SO SS ST SZ TD TF TG TN TZ UG YT ZA ZM ZW',
  '009': 'AQ AS AU CC CK CX FJ FM GU HM KI MH MP NC NF NR NU NZ PF PG PN PW SB TK TO TV UM VU WF WS',
};

interface Place {
  regionId: string;
  name: Translated;
}

const inBoth = (nameIn: (locale: 'en' | 'zh') => string): Translated => ({ en: nameIn('en'), zh: nameIn('zh') });

export function regions(): (Place & { countries: Place[] })[] {
  return Object.entries(COUNTRIES).map(([regionId, codes]) => ({
    regionId,
    name: inBoth((locale) => new Intl.DisplayNames(locale, { type: 'region' }).of(regionId) ?? regionId),
    countries: codes
      .split(' ')
      .map((code) => ({ regionId: code, name: inBoth((locale) => countryName(code, locale)) })),
  }));
}

export function countryOptions(): Option[] {
  const countries = regions().flatMap((region) => region.countries);
  return countries
    .map(({ regionId, name }) => ({ value: regionId, label: name }))
    .sort((a, b) => a.label.en.localeCompare(b.label.en));
}
