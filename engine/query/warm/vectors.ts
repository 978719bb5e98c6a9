import type { DuckDBDataChunk } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';

/** One column of a chunk, as DuckDB's C interface lays it out. Making a JavaScript value of each cell is ten times slower. */
export interface Vector {
  /** The memory is the chunk's, and goes with it. */
  chunk: DuckDBDataChunk;
  place: number;
  length: number;
  /** So many for each cell, the lowest first. */
  words: Int32Array;
  /** One bit for each cell, which is 0 for NULL. Without it, none is. */
  validity: Uint8Array | null;
}

export function vectorOf(chunk: DuckDBDataChunk, place: number, wordsPerCell: number): Vector {
  const length = chunk.rowCount;
  const vector = duckdb.data_chunk_get_vector(chunk.chunk, place);
  const { buffer, byteOffset } = duckdb.vector_get_data(vector, length * wordsPerCell * 4);
  const validity = duckdb.vector_get_validity(vector, Math.ceil(length / 64) * 8);
  return { chunk, place, length, words: new Int32Array(buffer, byteOffset, length * wordsPerCell), validity };
}

/** A cell holds so many bytes of text itself. Of a longer one it has the address, in its last two words. */
const LONGEST_INLINE = 12;

/**
 * The cells of a VARCHAR as bytes, where each text begins at its place in `starts` and has the length in its cell's first
 * word. DuckDB lays long texts end to end, so most come in one piece.
 */
export function textBytesOf({ words, validity, length }: Vector): { bytes: Buffer; starts: Int32Array } {
  const pieces: Uint8Array[] = [new Uint8Array(words.buffer, words.byteOffset, words.byteLength)];
  const starts = new Int32Array(length);
  let [first, pieceStart, end] = [0, words.byteLength, words.byteLength];
  const endPiece = (): void => {
    if (end > pieceStart)
      pieces.push(
        duckdb.get_data_from_pointer(words.buffer as ArrayBuffer, words.byteOffset + 4 * first + 8, end - pieceStart),
      );
    pieceStart = end;
  };
  for (let cell = 0; cell < length; cell++) {
    const at = 4 * cell;
    starts[cell] = 4 * at + 4;
    if (isNull(validity, cell) || (words[at] ?? 0) <= LONGEST_INLINE) continue;
    const distance = ((words[at + 2] ?? 0) >>> 0) - ((words[first + 2] ?? 0) >>> 0);
    if (end === pieceStart || words[at + 3] !== words[first + 3] || distance !== end - pieceStart) {
      endPiece();
      first = at;
    }
    starts[cell] = end;
    end += words[at] ?? 0;
  }
  endPiece();
  return { bytes: Buffer.concat(pieces), starts };
}

/** Of a BOOLEAN, which takes one byte. */
export function flagsOf(chunk: DuckDBDataChunk, place: number): Pick<Vector, 'validity'> & { bytes: Uint8Array } {
  const vector = duckdb.data_chunk_get_vector(chunk.chunk, place);
  const validity = duckdb.vector_get_validity(vector, Math.ceil(chunk.rowCount / 64) * 8);
  return { bytes: duckdb.vector_get_data(vector, chunk.rowCount), validity };
}

export const isNull = (validity: Vector['validity'], cell: number): boolean =>
  validity !== null && ((validity[cell >> 3] ?? 0) & (1 << (cell & 7))) === 0;
