import { AppError } from '../../../contract/catalogue.ts';
import { FLOWS, WORLD } from '../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { InputColumn } from '../../store/index.ts';
import { roleFor } from '../detect/make-plan.ts';
import type { Plan, Source } from '../detect/plan.ts';
import type { Role } from '../layouts/roles.ts';
import type { BY_FLOW } from '../detect/rules.ts';
import { codeIn } from '../layouts/index.ts';
import { meaningOf } from '../detect/questions.ts';
import { untyped } from '../read/spool.ts';
import { countriesJoined, resolveCountry } from '../values/countries.ts';
import { GREATER_CHINA } from '../values/country-groups.ts';
import { BLANK_PATTERN, isBlank } from '../values/text.ts';
import { knownIncoterm, parseTransport, UNSPLIT_PATTERN } from '../values/vocabulary.ts';
import { readGoods } from './goods.ts';
import { cellSql, textSql, type TableReader } from './table-reader.ts';

/** What our CSV exports put before text that a spreadsheet would run. */
const GUARDED = /^'+[=+\-@＝＋－＠\t\r\n]/;
const UNSPLIT = new RegExp(`^(${UNSPLIT_PATTERN})$`, 'i');

const isGuarded = ({ layout, table }: Plan): boolean => layout?.verbatim === true && table.book.format === 'text';
const unguarded = (plan: Plan, cell: string): string =>
  isGuarded(plan) && GUARDED.test(cell) ? cell.slice(1) : untyped(cell);

function spelt(plan: Plan, source: Source | undefined): string {
  if (!source) return 'NULL::VARCHAR';
  const cell = cellSql(source);
  if (!source.column) return cell;
  return isGuarded(plan)
    ? `CASE WHEN regexp_matches(${cell}, ${textLiteral(GUARDED.source)}) THEN ${cell}[2:] ELSE ${cell} END`
    : textSql(cell);
}

function text(plan: Plan, source: Source | undefined, nothing = BLANK_PATTERN): string {
  if (!source?.column || plan.layout?.verbatim) return spelt(plan, source);
  return `CASE WHEN NOT regexp_full_match(${cellSql(source)}, ${textLiteral(`(?i)${nothing}`)}) THEN ${spelt(plan, source)} END`;
}

const SUBTOTAL = /^total[ ,:-]+|[ ,-]+(sub)?total$|(合计|小计|汇总)$/i;
const MAINLAND = /mainland|continental|大陆|内地/i;

async function country(reader: TableReader, role: Role | undefined, field: string): Promise<string> {
  const { plan } = reader;
  const { layout, sources } = plan;
  const source = role && sources[role];
  if (!source) return 'NULL::VARCHAR';
  const isoNumbers = layout?.isoNumbers ?? source.column?.words.tags.has('iso');
  const read = (name: string): string | undefined => {
    const coded = codeIn(layout, 'country', name);
    const said = meaningOf(plan, field, name);
    const own = said && !/^(total|group|area|holds:.*)$/.test(said) ? checkedCountry(field, said) : undefined;
    // "Peru Total" is Peru's row over all goods or ports.
    const subtotalled = SUBTOTAL.test(name) ? resolveCountry(name.replace(SUBTOTAL, ''), false, 4) : undefined;
    return own ?? coded ?? resolveCountry(name, isoNumbers) ?? (subtotalled === WORLD ? undefined : subtotalled);
  };
  const cells = await reader.cellsOf(source);
  const mainland = cells.some((cell) => MAINLAND.test(cell) && read(cell) === 'CN');
  const named = await reader.translate(source, (cell) => {
    const name = unguarded(plan, cell);
    const key = isBlank(name) ? (codeIn(layout, 'country', name) ?? null) : read(name);
    // "China (incl. Hong Kong)" is China, unless China has a row of its own.
    if (
      key &&
      /incl/i.test(name) &&
      countriesJoined(name) &&
      cells.some((other) => other !== cell && read(other) === key)
    )
      return name;
    return key === 'CN' && mainland && !MAINLAND.test(name) ? GREATER_CHINA : key === undefined ? name : key;
  });
  const codeSource = role === 'partner' ? sources.partnerCode : role === 'reporter' ? sources.reporterCode : undefined;
  if (!codeSource) return named;
  // A publisher's code settles what its name leaves open.
  const coded = await reader.translate(codeSource, read);
  return `CASE WHEN length(${named}) <> 2 AND (length(${coded}) = 2 OR ${coded} = '${WORLD}') THEN ${coded} ELSE coalesce(${named}, ${coded}) END`;
}

function checkedCountry(field: string, text: string): string {
  const code = resolveCountry(text);
  if (!code) throw new AppError('badConstant', { field, value: text, expected: 'DE, total, group, area, holds:DE+FR' });
  return code;
}

async function goods(reader: TableReader): Promise<{ hs: string; product: string }> {
  const { plan } = reader;
  const { format, opensLikeOurCsv } = plan.table.book;
  const product = text(plan, plan.sources.product);
  // Our own CSV file may have been through a spreadsheet since.
  const isAsWritten = plan.layout?.verbatim && (format !== 'text' || opensLikeOurCsv);
  return isAsWritten ? { hs: spelt(plan, plan.sources.hs), product } : readGoods(reader, product);
}

/** Each field that is neither a date nor an amount. The expressions may use `the_flow`. */
export async function readDimensions(reader: TableReader): Promise<Partial<Record<InputColumn, string>>> {
  const { plan } = reader;
  const { sources, layout } = plan;
  async function byFlow(
    field: keyof typeof BY_FLOW,
    read: (role: Role | undefined) => string | Promise<string>,
  ): Promise<string> {
    const [forImports, forExports] = FLOWS.map((flow) => roleFor(plan, field, flow));
    const sql = await read(forImports);
    return forImports === forExports
      ? sql
      : `CASE WHEN the_flow = 'export' THEN ${await read(forExports)} ELSE ${sql} END`;
  }
  const place = (role: Role | undefined): string =>
    text(plan, role && sources[role], `${BLANK_PATTERN}|${UNSPLIT_PATTERN}`);
  const company = (role: Role | undefined): string => spelt(plan, role && sources[role]);
  const transit = await country(reader, 'transit', 'transit');
  return {
    dataset: spelt(plan, sources.dataset),
    reporter: await byFlow('reporter', (role) => country(reader, role, 'reporter')),
    partner: await byFlow('partner', (role) => country(reader, role, 'partner')),
    transit: `nullif(${transit}, '${WORLD}')`,
    ...(await goods(reader)),
    description: text(plan, sources.description),
    importer: await byFlow('importer', company),
    exporter: await byFlow('exporter', company),
    manufacturer: company('manufacturer'),
    port: await byFlow('port', place),
    foreign_port: await byFlow('foreignPort', place),
    origin_place: place('originPlace'),
    transport: await reader.translate(sources.transport, (cell) =>
      UNSPLIT.test(cell) || cell === '0' ? null : parseTransport(codeIn(layout, 'transport', cell) ?? cell),
    ),
    trade_mode: place('tradeMode'),
    incoterm: await reader.translate(sources.incoterm, (cell) => {
      if (layout?.verbatim) return unguarded(plan, cell);
      return knownIncoterm(cell) ?? (isBlank(cell) || /^n\/a\b/i.test(cell) ? null : untyped(cell).toUpperCase());
    }),
    reference: text(plan, sources.reference),
  };
}
