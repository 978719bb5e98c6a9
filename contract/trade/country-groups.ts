import { OTHER_ASIA } from './fields.ts';

const codes = (...lists: string[]): string[] => lists.flatMap((list) => list.trim().split(/\s+/));

const EU = 'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK';
const EFTA = 'CH IS LI NO';
const ASEAN_TEN = 'BN ID KH LA MM MY PH SG TH VN';
const GCC = 'AE BH KW OM QA SA';
const MIDDLE_EAST = `${GCC} IL IQ IR JO LB PS SY YE`;
const SOUTH_AMERICA = 'AR BO BR BV CL CO EC FK GF GS GY PE PY SR UY VE';
const CENTRAL_AMERICA_AND_CARIBBEAN = `AG AI AW BB BL BQ BS BZ CR CU CW DM DO GD GP GT HN HT JM KN KY LC MF MQ MS MX NI PA
  PR SV SX TC TT VC VG VI`;

/** Today's members, for every period. Continents are the United Nations', but for Cyprus, which is in Europe. */
export const COUNTRY_GROUPS = {
  EU: codes(EU),
  ASEAN: codes(ASEAN_TEN, 'TL'),
  EFTA: codes(EFTA),
  GCC: codes(GCC),
  USMCA: codes('CA MX US'),
  RCEP: codes(ASEAN_TEN, 'AU CN JP KR NZ'),
  G7: codes('CA DE FR GB IT JP US'),
  Africa:
    codes(`AO BF BI BJ BW CD CF CG CI CM CV DJ DZ EG EH ER ET GA GH GM GN GQ GW IO KE KM LR LS LY MA MG ML MR MU MW MZ
    NA NE NG RE RW SC SD SH SL SN SO SS ST SZ TD TF TG TN TZ UG YT ZA ZM ZW`),
  Asia: [
    ...codes(ASEAN_TEN, MIDDLE_EAST, 'AF AM AZ BD BT CN GE HK IN JP KG KP KR KZ LK MN MO MV NP PK TJ TL TM TR TW UZ'),
    OTHER_ASIA,
  ],
  Europe: codes(EU, EFTA, 'AD AL AX BA BY FO GB GG GI IM JE MC MD ME MK RS RU SJ SM UA VA XK'),
  'North America': codes(CENTRAL_AMERICA_AND_CARIBBEAN, 'BM CA GL PM US'),
  'South America': codes(SOUTH_AMERICA),
  Oceania: codes('AS AU CC CK CX FJ FM GU HM KI MH MP NC NF NR NU NZ PF PG PN PW SB TK TO TV UM VU WF WS'),
  'Latin America': codes(SOUTH_AMERICA, CENTRAL_AMERICA_AND_CARIBBEAN),
  'Middle East': codes(MIDDLE_EAST),
} satisfies Record<string, string[]>;
export type CountryGroup = keyof typeof COUNTRY_GROUPS;
export const COUNTRY_GROUP_NAMES = Object.keys(COUNTRY_GROUPS) as CountryGroup[];

/** Members by the name of a group. */
export type CountryGroups = Readonly<Record<string, readonly string[]>>;

/** A built-in group's, else those of one of the user's own. Case does not matter. */
export function membersOf(name: string, own: CountryGroups = {}): readonly string[] | undefined {
  const groups = [...Object.entries(COUNTRY_GROUPS), ...Object.entries(own)];
  return groups.find(([known]) => known.toLowerCase() === name.trim().toLowerCase())?.[1];
}
