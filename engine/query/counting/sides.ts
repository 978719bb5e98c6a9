import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { allOf, FALSE, sql, type Sql } from '../../sql/index.ts';
import { IS_SHIPMENT } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { datasetsOfStatistics, isDisplaced, readerOfOnly } from './counting.ts';
import type { Displacement } from './displaced.ts';
import { REPORT_KEY } from './reports.ts';

const IS_EXPORTERS = sql`(flow = 'export' AND NOT ${IS_SHIPMENT})`;
const NAMED_COUNTRIES = 8;

/** A reader for each figure of `Sides`, where the selection has any to tell apart. */
export function readersOfSides(reader: Reader, filter: Filter) {
  const { byEnds, displaced, counts } = reader.counting ?? {};
  if (!byEnds || datasetsOfStatistics(reader, filter).length === 0) return undefined;
  const counted = (kind: Sql): Reader => readerOfOnly(reader, allOf([kind, ...(counts ? [counts] : [])]));
  return {
    filledIn: counted(IS_EXPORTERS),
    shipments: counted(IS_SHIPMENT),
    exporters: readerOfOnly(
      reader,
      sql`${IS_EXPORTERS} AND NOT ${displaced ? isDisplaced(displaced, 'source') : FALSE}`,
    ),
  };
}

async function notesOnDisplaced(reader: Reader, filter: Filter, displaced: Sql): Promise<Message[]> {
  const rows = await reader.rows<{ why: Displacement; other: string; counted: string }>(
    sql`SELECT DISTINCT why, dataset AS other, counted FROM ${displaced} WHERE report IN (
      SELECT DISTINCT ${REPORT_KEY} FROM ${heldRecords(readerOfOnly(reader), filter)}) ORDER BY ALL`,
  );
  const has = (reason: Displacement): boolean => rows.some(({ why }) => why === reason);
  return [
    ...rows
      .flatMap(({ why, ...datasets }) => (why === 'source' ? message('sourceCountsOnce', datasets) : []))
      .slice(0, 2),
    ...(has('exporter') ? [message('importersCount')] : []),
    ...(has('shipment') ? [message('shipmentsGiveWay')] : []),
  ];
}

async function notesOnFillers(reader: Reader, filter: Filter): Promise<Message[]> {
  const rows = await reader.rows<{ isShipment: boolean; reporter: string | null }>(
    sql`SELECT ${IS_SHIPMENT} AS isShipment, reporter FROM ${heldRecords(reader, filter)}
      WHERE flow = 'export' OR ${IS_SHIPMENT} GROUP BY ALL ORDER BY sum(usd) DESC, reporter`,
  );
  const exporters = rows.flatMap(({ isShipment, reporter }) => (isShipment ? [] : (reporter ?? [])));
  const named = exporters.length > NAMED_COUNTRIES ? [...exporters.slice(0, NAMED_COUNTRIES), '…'] : exporters;
  return [
    ...(exporters.length > 0 ? [message('exportersFillIn', { countries: named.join(', ') })] : []),
    ...(rows.some(({ isShipment }) => isShipment) ? [message('shipmentsCount')] : []),
  ];
}

/** Says whose reports the selection's figures are, and whose they leave out. */
export async function notesOnCounting(reader: Reader, filter: Filter): Promise<Message[]> {
  const { byEnds, displaced } = reader.counting ?? {};
  const notes = await Promise.all([
    displaced ? notesOnDisplaced(reader, filter, displaced) : [],
    byEnds ? notesOnFillers(reader, filter) : [],
  ]);
  return notes.flat();
}
