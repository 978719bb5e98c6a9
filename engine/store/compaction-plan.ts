import { monthSpan } from '../../contract/trade/periods.ts';
import { RECORDS_PER_SEGMENT } from './shares.ts';
import type { Segment } from './snapshot.ts';

const SMALL = RECORDS_PER_SEGMENT / 2;
/** Undoing one import costs its whole compaction, so none grows past this. */
const MAX_RECORDS = 10 * RECORDS_PER_SEGMENT;

/** What merges only as a whole: one import's segment, or all that an earlier compaction made. */
interface Piece {
  segments: Segment[];
  records: number;
  from: string;
  to: string;
}

function pieceOf(segments: Segment[]): Piece {
  const months = segments.flatMap(({ coverage }) => coverage.map(({ period }) => monthSpan(period).from)).sort();
  const records = segments.reduce((sum, segment) => sum + segment.records, 0);
  return { segments, records, from: months[0] ?? '', to: months.at(-1) ?? '' };
}

/** Neighbours in time, enough to fill a segment. Pieces that share months stay together, to be split by date anew. */
function runsOf(pieces: Piece[]): Piece[][] {
  const runs: { pieces: Piece[]; records: number; to: string }[] = [];
  for (const piece of pieces.toSorted((a, b) => a.from.localeCompare(b.from) || a.to.localeCompare(b.to))) {
    const run = runs.at(-1);
    if (run && run.records + piece.records <= (piece.from < run.to ? MAX_RECORDS : RECORDS_PER_SEGMENT)) {
      run.pieces.push(piece);
      run.records += piece.records;
      if (piece.to > run.to) run.to = piece.to;
    } else runs.push({ pieces: [piece], records: piece.records, to: piece.to });
  }
  return runs.map((run) => run.pieces);
}

/** The segments to merge next, if `fewest` pieces or more belong together. */
export function nextCompaction(segments: Segment[], fewest: number): Segment[] | undefined {
  const pieces = [...Map.groupBy(segments, ({ id, compaction }) => compaction ?? id).values()].map(pieceOf);
  // Large pieces merge only with their like, so that a small import never has millions of records written again.
  const small = pieces.filter(({ records }) => records < SMALL);
  const large = pieces.filter(({ records, segments: [first] }) => records >= SMALL && first?.compaction);
  return [...runsOf(small), ...runsOf(large)]
    .find((run) => run.length >= Math.max(2, fewest))
    ?.flatMap((piece) => piece.segments);
}
