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

export const isNull = (validity: Vector['validity'], cell: number): boolean =>
  validity !== null && ((validity[cell >> 3] ?? 0) & (1 << (cell & 7))) === 0;
