import type { IDatasource } from 'ag-grid-community';
import { priceOfRecord, type TradeRecord } from '../../../../contract/trade/record.ts';
import type { Units } from '../../../../contract/trade/units.ts';
import { failureOf, type Failure } from '../../../client/failure.ts';
import { callServer, type Input } from '../../../client/api/index.ts';

export type RecordsRequest = Omit<Input<'records'>, 'offset' | 'limit'> & Units;

/** From `start` up to `end`, with their prices in the request's units. */
export async function readRecords(request: RecordsRequest, start: number, end: number, signal?: AbortSignal) {
  const page = await callServer('records', { ...request, offset: start, limit: end - start }, { signal, quiet: true });
  return { ...page, rows: page.rows.map((row) => ({ ...row, priceUsdPerKg: priceOfRecord(row, request) })) };
}

/** Feeds the grid one block at a time. A source that is replaced stops its calls, and says nothing more. */
export function recordBlocks(
  request: RecordsRequest,
  onOutcome: (failure?: Failure) => void,
  onRows: (rows: TradeRecord[], signal: AbortSignal) => void,
  onWithheld: (count: number) => void,
): IDatasource {
  let running = new AbortController();
  return {
    getRows(block) {
      const { startRow, endRow } = block;
      const { signal } = running;
      readRecords(request, startRow, endRow, signal).then(
        ({ rows, total, withheld = 0 }) => {
          block.successCallback(rows, total);
          if (signal.aborted) return;
          onOutcome();
          onWithheld(withheld);
          onRows(rows, signal);
        },
        (error: unknown) => {
          // The grid counts its open requests, and must hear of each one's end.
          block.failCallback();
          if (!signal.aborted) onOutcome(failureOf(error));
        },
      );
    },
    destroy() {
      running.abort();
      running = new AbortController();
    },
  };
}
