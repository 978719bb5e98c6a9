/** One measured line. `ratio` is ours over the baseline's, unless its name says otherwise. */
export interface Row {
  name: string;
  ratio: number;
  target: number;
  holds: boolean;
  /** The figures behind the ratio, for people. */
  detail: string;
}

export const atMost = (name: string, ratio: number, target: number, detail: string): Row => ({
  name,
  ratio,
  target,
  holds: ratio <= target,
  detail,
});

export const atLeast = (name: string, ratio: number, target: number, detail: string): Row => ({
  name,
  ratio,
  target,
  holds: ratio >= target,
  detail,
});

export const SERVER_MEMORY = 2e9;

/** A row that also fails when the server went past its memory. */
export function withinMemory(row: Row, peak: number): Row {
  return { ...row, holds: row.holds && peak <= SERVER_MEMORY };
}

export const note = (text: string): void => void process.stderr.write(`${text}\n`);
