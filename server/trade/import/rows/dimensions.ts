import { message } from '../../../../contract/catalogue.ts';
import { FLOWS, WORLD } from '../../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { InputColumn } from '../../store/index.ts';
import { roleFor } from '../detect/make-plan.ts';
import type { Plan, Source } from '../detect/plan.ts';
import type { BY_FLOW, Role } from '../detect/rules.ts';
import { untyped } from '../read/spool.ts';
import { resolveCountry } from '../values/countries.ts';
import { readHsCodes } from '../values/hs.ts';
import { BLANK_PATTERN, isBlank } from '../values/text.ts';
import {
  flowOfRegime,
  knownIncoterm,
  parseFlow,
  parseTransport,
  TOTAL_PATTERN,
  UNSPLIT_PATTERN,
} from '../values/vocabulary.ts';
import { cellSql, textSql, type TableReader } from './table-reader.ts';

/** What our CSV exports put before text that a spreadsheet would run. */
const GUARDED = /^'+[=+\-@＝＋－＠\t\r\n]/;
const UNSPLIT = new RegExp(`^(${UNSPLIT_PATTERN})$`, 'i');
const SUM = new RegExp(`(^|\\s)(${TOTAL_PATTERN})([\\s:]|$)`, 'i');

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

async function country(reader: TableReader, role: Role | undefined): Promise<string> {
  const { plan } = reader;
  const source = role && plan.sources[role];
  if (!source) return 'NULL::VARCHAR';
  const codes = plan.layout?.countryCodes ?? (source.column?.words.tags.has('iso') ? 'iso' : undefined);
  const unknown: string[] = [];
  const named = await reader.translate(source, (cell) => {
    const name = unguarded(plan, cell);
    if (isBlank(name)) return null;
    const key = resolveCountry(name, codes);
    if (!key && !SUM.test(name)) unknown.push(name.slice(0, 60));
    return key ?? name;
  });
  const codeSource =
    role === 'partner' ? plan.sources.partnerCode : role === 'reporter' ? plan.sources.reporterCode : undefined;
  // A publisher's code settles what its name leaves open.
  if (unknown.length > 0 && !codeSource) {
    plan.warnings.push(
      message('unknownCountries', {
        column: source.column?.name ?? role,
        count: unknown.length,
        examples: unknown.slice(0, 5).join('; '),
      }),
    );
  }
  if (!codeSource) return named;
  const coded = await reader.translate(codeSource, (cell) => resolveCountry(cell, codes));
  return `CASE WHEN length(${named}) <> 2 AND length(${coded}) = 2 THEN ${coded} ELSE coalesce(${named}, ${coded}) END`;
}

async function hsCode(reader: TableReader): Promise<string> {
  const { plan } = reader;
  const source = plan.sources.hs;
  const { format, opensLikeOurCsv } = plan.table.book;
  // Our own CSV file may have been through a spreadsheet since.
  if (!source || (plan.layout?.verbatim && (format !== 'text' || opensLikeOurCsv))) return spelt(plan, source);
  const cells = await reader.cellsOf(source);
  const { codes, repaired } = readHsCodes(cells);
  const [from, to = ''] = repaired[0] ?? [];
  if (from) plan.warnings.push(message('hsRepaired', { count: repaired.length, from, to }));
  const rows = cells.map((cell, index) => [cell, codes[index] ?? null]);
  return `${await reader.join(cellSql(source), { code: 'VARCHAR' }, rows)}.code`;
}

export async function readFlow(reader: TableReader): Promise<{ flow: string; level: string }> {
  const { sources, layout } = reader.plan;
  const isRegime = sources.flow?.column?.words.tags.has('regime');
  const read = (cell: string) =>
    parseFlow(cell, layout?.countryCodes === 'comtrade') ?? (isRegime ? flowOfRegime(cell) : undefined);
  return {
    flow: await reader.translate(sources.flow, (cell) => read(cell)?.flow),
    level: await reader.translate(sources.flow, (cell) => read(cell)?.level),
  };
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
  const isComtrade = layout?.countryCodes === 'comtrade';
  const transit = await country(reader, 'transit');
  return {
    dataset: spelt(plan, sources.dataset),
    reporter: await byFlow('reporter', (role) => country(reader, role)),
    partner: await byFlow('partner', (role) => country(reader, role)),
    transit: `nullif(${transit}, '${WORLD}')`,
    hs: await hsCode(reader),
    product: text(plan, sources.product),
    description: text(plan, sources.description),
    importer: await byFlow('importer', company),
    exporter: await byFlow('exporter', company),
    manufacturer: company('manufacturer'),
    port: await byFlow('port', place),
    foreign_port: await byFlow('foreignPort', place),
    origin_place: place('originPlace'),
    transport: await reader.translate(sources.transport, (cell) =>
      UNSPLIT.test(cell) || cell === '0' ? null : parseTransport(cell, isComtrade),
    ),
    trade_mode: place('tradeMode'),
    incoterm: await reader.translate(sources.incoterm, (cell) => {
      if (layout?.verbatim) return unguarded(plan, cell);
      return knownIncoterm(cell) ?? (isBlank(cell) || /^n\/a\b/i.test(cell) ? null : untyped(cell).toUpperCase());
    }),
    reference: text(plan, sources.reference),
  };
}
