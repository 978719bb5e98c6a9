import { AppError, messageText, type MessageCode } from '../../contract/catalogue.ts';
import type { FileQuestion, ImportField, ImportReport } from '../../contract/imports/index.ts';
import { UsageError } from '../command.ts';
import { askOfOverlap } from './overlap.ts';

const BY_KIND: Record<string, string> = {
  dateOrder: '--date-order dmy or --date-order mdy',
  decimal: '--decimal point or --decimal comma',
  sheet: '--sheet NAME',
};
const BY_FIELD: Partial<Record<ImportField, string>> = {
  date: '--map date=COLUMN or --set date=YYYY-MM',
  flow: '--set flow=import, --set flow=export or --map flow=COLUMN',
  currency: '--set currency=CODE',
  valueUsd: '--map valueUsd=COLUMN, --map weightKg=COLUMN or --map quantity=COLUMN',
};
const BY_ERROR: Partial<Record<MessageCode, string>> = {
  columnNotFound: 'Correct --map.',
  sheetNotFound: 'Correct --sheet.',
  unknownEncoding: 'Correct --encoding.',
  badConstant: 'Correct --set.',
  amountIsNoConstant: 'Use --map instead of --set.',
  whichDateOrder: `Pass ${BY_KIND.dateOrder}.`,
};

/** An option that does not fit the file is wrong usage. */
export function asUsage(error: unknown): never {
  const advice = error instanceof AppError ? BY_ERROR[error.code] : undefined;
  throw advice && error instanceof AppError ? new UsageError(`${error.message} ${advice}`, error.code) : error;
}

function ask({ kind, field, message, examples }: FileQuestion): string {
  if (kind !== 'missing') return `${messageText(message)} Pass ${BY_KIND[kind]}.`;
  const candidates = examples.length > 0 ? ` It may be one of: ${examples.join(', ')}.` : '';
  return `${messageText(message)}${candidates} Pass ${(field && BY_FIELD[field]) ?? '--map'}.`;
}

/** Stops with every open question, and the options that settle them. */
export function refuseOpenQuestions({ ready, files, overlap }: ImportReport): void {
  if (ready) return;
  const questions = files.flatMap((file) => file.questions);
  const [first] = questions;
  if (first) throw new UsageError([...new Set(questions.map(ask))].join('\n'), first.message.code, { questions });
  if (overlap) throw new UsageError(askOfOverlap(overlap), overlap.message.code, { overlap });
}
