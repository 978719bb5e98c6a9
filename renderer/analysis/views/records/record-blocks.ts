import type { IDatasource } from 'ag-grid-community';
import { priceOfRecord, type TradeRecord } from '../../../../contract/trade/record.ts';
import type { Units } from '../../../../contract/trade/units.ts';
import { failureOf, type Failure } from '../../../client/failure.ts';
import { callServer, type Input } from '../../../client/api/index.ts';

/** Feeds the grid one block at a time. A source that is replaced stops its calls, and says nothing more. */
export function recordBlocks(
  request: Omit<Input<'records'>, 'offset' | 'limit'> & Units,
  onOutcome: (failure?: Failure) => void,
  onRows: (rows: TradeRecord[], signal: AbortSignal) => void,
  onWithheld: (count: number) => void,
): IDatasource {
  let running = new AbortController();
  return {
    getRows(block) {
      const { startRow, endRow } = block;
      const { signal } = running;
      callServer('records', { ...request, offset: startRow, limit: endRow - startRow }, { signal, quiet: true }).then(
        ({ rows, total, withheld = 0 }) => {
          const priced = rows.map((row) => ({ ...row, priceUsdPerKg: priceOfRecord(row, request) }));
          block.successCallback(priced, total);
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
