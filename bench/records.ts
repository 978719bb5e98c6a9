import { tmpdir } from 'node:os';
import { openDuck, textLiteral, type DuckDBConnection } from '../engine/duckdb/index.ts';

export const COMPANIES = 200_000;
export const YEARS = [2020, 2021, 2022, 2023, 2024];
export const FIRST_REFERENCE = 100_000_000;
const DAYS = 1827;
/** Companies in the reporting countries. The others are abroad. */
const TRADERS = 80_000;
const HEADINGS = 1000;
const PORTS_PER_REPORTER = 40;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Each list has its most frequent first. */
export const REPORTERS = words('IN VN MX ID TR PE CO PH');
export const PARTNERS = words(`CN US DE JP KR BR TH IT AE SG MY FR GB NL ES CA AU SA ZA CH BE PL AR CL SE EG NG BD PK
  IL AT CZ DK FI NO PT RO HU IE GR NZ UA KZ QA KW OM MA DZ TN KE TZ GH CI ET LK NP KH MM EC UY PY BO CR PA GT DO HN SV
  BG SK SI HR RS LT LV EE IS LU MT CY JO LB BH UZ GE AM AZ MN LA SN CM AO MZ ZM UG NA BW MU MG FJ`);
export const MATERIALS = words(`steel cotton plastic aluminium copper rubber glass paper wooden ceramic leather nylon
  polyester acrylic brass zinc silicone carbon bamboo woollen titanium nickel graphite vinyl linen`);
export const ARTICLES = words(`pipes sheets fabric bolts valves cables pumps bearings filters panels bottles gloves
  fittings yarn tiles brackets gaskets hoses springs wire bags rollers flanges frames tubes rods mesh caps blades
  housings belts coils trays nozzles washers sleeves boards clamps hinges drums`);
export const QUALITIES =
  words(`galvanised coated polished woven moulded forged welded recycled reinforced printed laminated
  insulated seamless flexible industrial annealed bleached embossed perforated tempered`);
export const USES =
  words(`automotive construction packaging agriculture mining household marine medical textile electrical
  furniture irrigation railway laboratory catering aerospace`);
const PACKS = words('cartons pallets crates bundles sacks rolls cases containers');
export const SYLLABLES = words(`al ber cor dan el fen gal hor in jas kel lum mar nor ol pra quin ros sol tar ul ven wes
  xan yor zen bri cal dor fal gri hel kan lor mon nav pel ril sun tri`);
const BUSINESSES = words('Trading Industries Supply Manufacturing Logistics Materials Global Engineering');
const LEGAL_FORMS = ['Ltd', 'Co., Ltd.', 'S.A.', 'GmbH', 'Inc.', 'LLC', 'Pvt Ltd'];

/** The HS heading of this rank, from 0 for the most frequent. Frequent ones lie all over the tariff. */
export function headingOf(rank: number): string {
  const place = (rank * 377) % HEADINGS;
  return `${10 + (place % 66)}${String(1 + Math.floor(place / 66)).padStart(2, '0')}`;
}

const at = (list: string[], index: string): string =>
  `[${list.map(textLiteral).join(', ')}][1 + (${index}) % ${list.length}]`;

/** A made-up word of four syllables, another for each number. */
function coined(number: string): string {
  const spread = `((${number}) * 1000003 % ${SYLLABLES.length ** 4})`;
  const capitalised = SYLLABLES.map((syllable) => syllable.charAt(0).toUpperCase() + syllable.slice(1));
  return [0, 1, 2, 3]
    .map((place) => at(place === 0 ? capitalised : SYLLABLES, `${spread} // ${SYLLABLES.length ** place}`))
    .join(' || ');
}

const company = (number: string): string =>
  `${coined(number)} || ' ' || ${at(BUSINESSES, `${number} // 3`)} || ' ' || ${at(LEGAL_FORMS, number)}`;

/**
 * `count` shipments over five years, in date order, with a customs file's 22 columns. The same count gives the same
 * rows, of which a part may be asked for. A trader has one country, and a port too; all else is drawn independently, which leaves roll-ups the least to gain.
 */
export function generatedRecordsSql(count: number, [first, end] = [0, count]): string {
  let draws = 0;
  const uniform = (): string => `((hash(n * 64 + ${draws++}) >> 11) / ${2 ** 53})`;
  const below = (limit: number, skew = 1): string => `floor(pow(${uniform()}, ${skew}) * ${limit})::BIGINT`;
  const drawn = `SELECT n, ${uniform()} < 0.65 AS inward, ${below(TRADERS, 3)} AS trader,
      ${TRADERS} + ${below(COMPANIES - TRADERS, 3)} AS abroad, ${TRADERS} + ${below(COMPANIES - TRADERS, 2)} AS maker,
      ${below(PARTNERS.length, 3)} AS partner, ${below(HEADINGS, 3)} AS heading, ${below(6, 2)} AS line,
      round(exp(2 + 8 * ${uniform()}), 2) AS kilograms
    FROM range(${first}, ${end}) AS numbers(n)`;
  const placed = `SELECT *, heading * 377 % ${HEADINGS} AS place,
      floor(pow(trader * 0.6180339887 % 1, 2) * ${REPORTERS.length})::BIGINT AS reporter,
      ${at(MATERIALS, 'heading')} || ' ' || ${at(ARTICLES, `heading // ${MATERIALS.length}`)} AS goods
    FROM (${drawn})`;
  return `SELECT DATE '${YEARS[0]}-01-01' + (n * ${DAYS} // ${count})::INTEGER AS "Date",
      CASE WHEN inward THEN 'import' ELSE 'export' END AS "Flow",
      ${at(REPORTERS, 'reporter')} AS "Reporter",
      ${at(PARTNERS, 'partner')} AS "Partner",
      ((10 + place % 66) * 1000000 + (1 + place // 66) * 10000 + (1 + line) * 1000 + line % 2 * 10)::VARCHAR AS "HS Code",
      goods AS "Product",
      upper(${at(QUALITIES, below(QUALITIES.length, 2))} || ' ' || goods) || ' ' || ${below(400)} || 'x' || ${below(90)}
        || ' mm for ' || ${at(USES, below(USES.length, 2))} || ' use, model ' || chr((65 + ${below(26)})::INTEGER) || '-'
        || ${below(9000, 2)} || CASE WHEN ${uniform()} < 0.5
          THEN ', in ' || (1 + ${below(200, 2)}) || ' ' || ${at(PACKS, below(PACKS.length))} ELSE '' END AS "Description",
      ${company('(CASE WHEN inward THEN trader ELSE abroad END)')} AS "Importer",
      ${company('(CASE WHEN inward THEN abroad ELSE trader END)')} AS "Exporter",
      CASE WHEN ${uniform()} < 0.6 THEN ${company('maker')} END AS "Manufacturer",
      'Port ' || ${coined(`(reporter * ${PORTS_PER_REPORTER} + ${below(PORTS_PER_REPORTER, 3)})`)} AS "Port",
      ${coined(`(1000 + partner * 8 + ${below(8, 2)})`)} || ' Harbour' AS "Foreign Port",
      ${coined(`(3000 + reporter * 25 + ${below(25, 2)})`)} || ' Province' AS "Origin Place",
      ${at(['sea', 'air', 'road', 'rail'], below(4, 3))} AS "Transport",
      ${at(['General trade', 'Processing', 'Bonded warehouse', 'Temporary admission'], below(4, 4))} AS "Trade Mode",
      ${at(['FOB', 'CIF', 'CFR', 'EXW', 'DAP'], below(5, 2))} AS "Incoterm",
      ceil(kilograms / (1 + heading % 7))::BIGINT AS "Quantity",
      ${at(['pcs', 'kg', 'pcs', 'm', 'l'], 'heading')} AS "Unit",
      (CASE WHEN ${uniform()} < 0.95 THEN kilograms END)::DECIMAL(18, 2) AS "Weight (kg)",
      (kilograms * (1 + heading % 23) * (0.7 + 0.6 * ${uniform()}))::DECIMAL(18, 2) AS "Value (USD)",
      CASE WHEN inward THEN 'CIF' ELSE 'FOB' END AS "Value Basis",
      'D' || (${FIRST_REFERENCE} + n) AS "Reference"
    FROM (${placed})`;
}

/** Runs `work` on a DuckDB in memory, with default settings. */
export async function withDuck<T>(work: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
  const duck = await openDuck({ tempDir: tmpdir() });
  const connection = await duck.instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    await duck.close();
  }
}

/** As CSV or Parquet, by the file's ending. */
export async function writeRecords(count: number, file: string): Promise<void> {
  const format = file.endsWith('.parquet') ? 'parquet' : 'csv';
  await withDuck((duck) => duck.run(`COPY (${generatedRecordsSql(count)}) TO ${textLiteral(file)} (FORMAT ${format})`));
}
