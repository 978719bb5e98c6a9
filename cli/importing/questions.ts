import { AppError, messageText, type MessageCode } from '../../contract/catalogue.ts';
import type {
  Answer,
  FileOptions,
  FileQuestion,
  FileReport,
  ImportField,
  ImportReport,
} from '../../contract/data/imports/index.ts';
import { UsageError } from '../command.ts';
import { printable } from '../terminal.ts';
import { askOfOverlap } from './overlap.ts';

const SHOWN_CELLS = 10;

/** The options for answers that a question does not list. */
const BY_KIND: Partial<Record<FileQuestion['kind'], string>> = {
  fiscalStart: '--fiscal-start MONTH',
  apart: '--map FIELD=COLUMN, --only COLUMN=CELL or --repeats add',
  columns: '--map valueUsd=COLUMN and --map weightKg=COLUMN',
};
const BY_FIELD: Partial<Record<ImportField, string>> = {
  date: '--map date=COLUMN or --set date=YYYY-MM',
  flow: '--map flow=COLUMN',
  currency: '--set currency=CODE, and --scale value=FACTOR unless it is in whole units',
  valueUsd: '--map valueUsd=COLUMN, --map weightKg=COLUMN or --map quantity=COLUMN',
};
const BY_ERROR: Partial<Record<MessageCode, string>> = {
  columnNotFound: 'Correct --map.',
  sheetNotFound: 'Correct --sheet.',
  unknownEncoding: 'Correct --encoding.',
  badConstant: 'Correct --set.',
  amountIsNoConstant: 'Use --map instead of --set.',
  whichDateOrder: 'Pass --date-order dmy or --date-order mdy.',
  optionUnused: 'Correct it, or leave it out.',
  fiscalStartUnused: 'Leave out --fiscal-start.',
  fileHasTwoFlows: 'Leave the flow to the file, or choose some of its rows with --only or --sheet.',
};

/** An option that does not fit the file is wrong usage. */
export function asUsage(error: unknown): never {
  const advice = error instanceof AppError ? BY_ERROR[error.code] : undefined;
  throw advice && error instanceof AppError ? new UsageError(`${error.message} ${advice}`, error.code) : error;
}

const quoted = (word: string): string => (/^[\w=:+.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The options as words of a command. */
export function optionWords(options: FileOptions): string[] {
  return Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    const option = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (typeof value !== 'object' || !value) return [option, String(value)];
    return Object.entries(value).flatMap(([key, own]) => [option, `${key}=${String(own ?? '')}`]);
  });
}

const inWords = new Intl.NumberFormat('en', {
  notation: 'compact',
  compactDisplay: 'long',
  maximumSignificantDigits: 3,
});
const exactly = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

function answerLine({ label, options, total }: Answer): string {
  const sum = total
    ? `: ${(Math.abs(total.amount) < 1e6 ? exactly : inWords).format(total.amount)} ${total.unit}`.trimEnd()
    : '';
  return `  ${optionWords(options).map(quoted).join(' ')}   ${messageText(label)}${sum}`;
}

function ask({ kind, field, message, examples, rows, answers }: FileQuestion, { columns }: FileReport): string {
  const scale = kind === 'scale' ? `--scale ${field ?? ''}=FACTOR` : undefined;
  const other = kind === 'missing' ? field && BY_FIELD[field] : (scale ?? BY_KIND[kind]);
  const candidates = kind === 'missing' && examples.length > 0 ? ` It may be one of: ${examples.join(', ')}.` : '';
  const listed = answers.slice(0, 2).map(({ options }) => optionWords(options).map(quoted).join(' '));
  const choices = other ? [...(field === 'flow' ? listed : []), other] : listed;
  const shown = rows.length > 0 ? [{ line: '', cells: columns }, ...rows] : [];
  return [
    `${messageText(message)}${candidates} Pass ${choices.join(' or ')}.`,
    ...shown.map(
      ({ line, cells }) =>
        `    ${String(line).padStart(6)}  ${cells
          .slice(0, SHOWN_CELLS)
          .map((cell) => cell.slice(0, 30))
          .join(' | ')}`,
    ),
    ...answers.map(answerLine),
  ]
    .map(printable)
    .join('\n');
}

/** Stops with every open question, and the options that settle them. */
export function refuseOpenQuestions({ ready, files, overlap }: ImportReport): void {
  if (ready) return;
  const questions = files.flatMap((file) => file.questions);
  const [first] = questions;
  if (first)
    throw new UsageError(
      [...new Set(files.flatMap((file) => file.questions.map((each) => ask(each, file))))].join('\n\n'),
      first.message.code,
      { questions },
    );
  if (overlap) throw new UsageError(askOfOverlap(overlap), overlap.message.code, { overlap });
}
