import { Option } from 'commander';
import { AppError, messageText } from '../contract/catalogue.ts';
import {
  formatRate,
  IMPLAUSIBLE_CHOICES,
  type ImplausibleChoice,
  type RateReview,
} from '../contract/data/rates/index.ts';
import { onWrongSide } from '../contract/data/rates/plausibility.ts';
import { refuseImplausible } from '../server/data/rates/index.ts';
import { splitAssignment, UsageError } from './command.ts';
import { positiveNumber, type ImportOptions } from './importing/options.ts';
import { formatNumber, formatTable } from './terminal.ts';

export const implausibleOption = (): Option =>
  new Option('--implausible <choice>', 'settle exchange rates that look wrong').choices(IMPLAUSIBLE_CHOICES);

export function reviewText({ changes, effect }: RateReview): string {
  if (changes.length === 0) return 'No rate changes.';
  const rows = changes.map(({ currency, from, to, added, replaced, largest }) => [
    ...[currency, from, to, formatNumber(added), formatNumber(replaced)],
    ...[largest.month, formatRate(largest.before), formatRate(largest.after)],
  ]);
  const [before, after] = [effect.beforeUsd, effect.afterUsd].map((usd) => formatNumber(usd, 2));
  return [
    formatTable(['Currency', 'From', 'To', 'New', 'Replaced', 'Example', 'Before', 'After'], rows, 3),
    ...(effect.records > 0
      ? [`Records affected: ${formatNumber(effect.records)}. Their value in USD: ${before} before, ${after} after.`]
      : []),
  ].join('\n');
}

/** Stops with the reasons, what would change, and the option that settles it. */
export function askOfRates(review: RateReview, implausible?: ImplausibleChoice): void {
  try {
    refuseImplausible(review, implausible);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const canInvert = implausible !== 'invert' && review.doubts.some(({ isInverted }) => isInverted);
    const lines = [
      error.message,
      ...review.doubts.map(({ message }) => messageText(message)),
      ...(review.changes.length > 0 ? [reviewText(review)] : []),
      `Pass ${canInvert ? '--implausible invert to turn them round, or ' : ''}--implausible keep to take them as they are.`,
    ];
    throw new UsageError(lines.join('\n'), error.code, review);
  }
}

/** An import's `--rate` has no month to compare, so it is only checked for being the wrong way round. */
export function withOwnRatesSettled(options: ImportOptions): ImportOptions {
  const month = new Date().toISOString().slice(0, 7);
  const rate = options.rate?.map((text) => {
    const [code, units] = splitAssignment('--rate', text);
    const [currency, unitsPerUsd] = [code.toUpperCase(), positiveNumber('--rate', units)];
    const doubt = onWrongSide({ currency, month, unitsPerUsd });
    if (!doubt) return text;
    if (options.implausible === 'invert') return `${code}=${1 / unitsPerUsd}`;
    const effect = { records: 0, beforeUsd: null, afterUsd: null };
    askOfRates({ changes: [], effect, doubts: [{ currency, ...doubt }] }, options.implausible);
    return text;
  });
  return { ...options, rate };
}
