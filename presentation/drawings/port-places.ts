import ports from 'sea-ports/lib/ports.json' with { type: 'json' };

export interface Place {
  country: string;
  lon: number;
  lat: number;
}

export type PortFinder = typeof placeOfPort;

interface ListedPort {
  name: string;
  city?: string;
  alias?: string[];
  coordinates?: number[];
}

/** Large ports that the list lacks, misplaces, or knows by another name. */
const ADDED: [country: string, lat: number, lon: number, ...names: string[]][] = [
  ['CN', 31.23, 121.49, 'Shanghai', 'CNSHG', 'CNYSN', '上海', '洋山'],
  ['CN', 29.87, 121.55, 'Ningbo', 'CNNBG', 'CNNBO', '宁波'],
  ['CN', 36.07, 120.32, 'Qingdao', 'CNQDG', 'CNQIN', '青岛', '黄岛'],
  ['CN', 22.54, 114.06, 'Shenzhen', 'CNYTN', '深圳', '蛇口', '盐田'],
  ['CN', 38.98, 117.75, 'Tianjin', 'Xingang', '天津'],
  ['CN', 23.1, 113.43, 'Guangzhou', '广州', '黄埔', '南沙'],
  ['CN', 24.45, 118.07, 'Xiamen', '厦门'],
  ['CN', 38.93, 121.65, 'Dalian', '大连'],
  ['CN', 32.09, 118.74, 'Nanjing', '南京'],
  ['CN', 34.74, 119.45, 'Lianyungang', '连云港'],
  ['IN', 18.95, 72.95, 'Nhava Sheva', 'JNPT'],
  ['IN', 22.74, 69.7, 'Mundra'],
  ['IN', 13.1, 80.3, 'Chennai'],
  ['IN', 22.55, 88.31, 'Kolkata'],
  ['IN', 18.94, 72.84, 'Mumbai'],
  ['IN', 28.56, 77.1, 'Delhi', 'INDEL'],
  ['IN', 28.51, 77.29, 'Tughlakabad', 'INTKD'],
  ['IN', 28.63, 77.31, 'Patparganj', 'INPPG'],
  ['IN', 28.55, 77.55, 'INDER'],
  ['IN', 21.09, 72.63, 'Hazira', 'INHZA'],
  ['IN', 13.31, 80.35, 'Kattupalli', 'INKAT'],
  ['IN', 13.26, 80.33, 'Ennore', 'INENR'],
  ['IN', 20.26, 86.67, 'Paradip', 'INPRT'],
  ['IN', 12.93, 74.81, 'New Mangalore', 'INNML'],
  ['IN', 23.08, 72.59, 'Sabarmati', 'INSBI'],
  ['IN', 13.0, 77.76, 'Whitefield', 'INWFD'],
  ['VN', 10.77, 106.72, 'Ho Chi Minh City', 'Cat Lai', 'VNCLI'],
  ['BE', 51.27, 4.35, 'Antwerp'],
  ['IT', 44.41, 8.9, 'Genoa'],
  ['MY', 3.0, 101.39, 'Port Klang'],
];

/** Without case, accents, punctuation, or words such as "port of" and "customs". */
function folded(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/\b(port of|port|porto de|puerto de|harbou?r|customs|sea)\b|(海关|港区|口岸|港)$/g, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function indexPlaces(): Map<string, Place[]> {
  const index = new Map<string, Place[]>();
  const add = (names: string[], place: Place): void => {
    for (const name of new Set(names.map(folded))) if (name) index.set(name, [...(index.get(name) ?? []), place]);
  };
  for (const [country, lat, lon, ...names] of ADDED) add(names, { country, lat, lon });
  for (const [code, { name, city = '', alias = [], coordinates = [] }] of Object.entries<ListedPort>(ports)) {
    const [lon, lat] = coordinates;
    if (lon === undefined || lat === undefined) continue;
    add([code, name, ...name.split(/[(),]/, 2), city, ...alias], { country: code.slice(0, 2), lon, lat });
  }
  return index;
}

const PLACES = indexPlaces();

/** A UN/LOCODE with the digit that some customs add for the kind of station, as in `INNSA1` or `Nhava Sheva (INNSA1)`. */
const CUSTOMS_CODE = /\b([A-Z]{2} ?[A-Z]{3})\d\b/i;

/** Where a port of that name or UN/LOCODE lies. A name that several countries have is placed only in a known one. */
export function placeOfPort(name: string, country: string | null): Place | undefined {
  const readings = [name, name.split(/[(,]/)[0] ?? '', CUSTOMS_CODE.exec(name)?.[1] ?? ''];
  const places = readings.map((reading) => PLACES.get(folded(reading))).find(Boolean) ?? [];
  if (country) return places.find((place) => place.country === country);
  return new Set(places.map((place) => place.country)).size === 1 ? places[0] : undefined;
}
