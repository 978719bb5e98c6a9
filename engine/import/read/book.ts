import type { Message } from '../../../contract/core/messages.ts';
import type { FileFormat } from '../../../contract/data/imports/index.ts';
import type { Scratch } from '../scratch.ts';
import type { Grid } from './spool.ts';

/** A file on disk, and what the user calls it. */
export interface InputFile {
  key: string;
  name: string;
  path: string;
  /** Found in a folder or archive, where files that hold no table are passed over. */
  incidental?: boolean;
  /** A folder that keeps what reading it gave, for a file that will be asked for again. Its parent must exist. */
  stage?: string;
}

export interface Reading {
  scratch: Scratch;
  file: InputFile;
  encoding?: string;
  onProgress: (done: number) => void;
}

export interface BookSheet {
  /** `null` in a format that has no sheets. */
  name: string | null;
  hidden: boolean;
  load(): Promise<Grid>;
}

/** An open file of any format. */
export interface Book {
  format: FileFormat;
  sheets: BookSheet[];
  /** Complete once its sheets are loaded. */
  warnings: Message[];
  encoding?: string;
  encodingSamples?: string[];
  separator?: string;
  /** Begins as our own CSV exports do: a byte-order mark, quoted text and bare numbers. */
  opensLikeOurCsv?: boolean;
  /** Date serials count from 1904. */
  date1904?: boolean;
  /** The last line, if it stops short of the others' cells and has no line end. Set once the sheet is loaded. */
  cutLine?: number | null;
  close?: () => void;
}
