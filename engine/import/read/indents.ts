/** A cell that its file sets in from the left, and by how many spaces. */
export type Indent = [line: number, column: number, spaces: number];

/** Names stand in the first columns, and a longer table has listed them all by then. */
export const INDENTED_COLUMNS = 6;
const INDENTED_LINES = 10_000;

export const keepsIndent = (line: number, column: number): boolean =>
  line <= INDENTED_LINES && column < INDENTED_COLUMNS;
