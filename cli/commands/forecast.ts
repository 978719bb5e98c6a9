import type { Command } from 'commander';
import { tmpdir } from 'node:os';
import { AppError } from '../../contract/catalogue.ts';
import {
  DEFAULT_HORIZON,
  MAX_HORIZON,
  type BackTest,
  type Forecast,
  type Observation,
  type Point,
} from '../../contract/analysis/forecasting/index.ts';
import { forecastPoints, forecastWithBackTest } from '../../engine/forecast/index.ts';
import { readSeriesFile } from '../../engine/import/index.ts';
import { defineCommand, print, UsageError, wholeNumber, type Outcome } from '../command.ts';
import { inputFile, type ImportOptions } from '../importing/options.ts';
import { asUsage } from '../importing/questions.ts';
import {
  filterOf,
  runOnRecords,
  selectionOptionIn,
  withSelectionOptions,
  type SelectionOptions,
} from '../selection.ts';
import { formatNumber, formatTable, warn } from '../terminal.ts';
import { withSpellingOptions } from './import.ts';

type ForecastOptions = SelectionOptions &
  Pick<ImportOptions, 'dateOrder' | 'decimal'> & { horizon: number; backTest?: boolean };

interface Result {
  series: string;
  points: Point[];
  backTest?: BackTest;
  /** Why it has no points. */
  message?: string;
}

function outcomeOf(results: Result[]): Outcome {
  const rows = results.flatMap(({ series, points }) =>
    points.map(({ month, value, lo80, hi80, lo95, hi95 }) => [
      series,
      month,
      ...[value, lo80, hi80, lo95, hi95].map((figure) => formatNumber(figure, 4)),
    ]),
  );
  const tested = results.flatMap(({ series, backTest }) =>
    backTest
      ? [
          [
            series,
            ...[backTest.overall.error, backTest.overall.naiveError].map((error) => `${formatNumber(error, 1)}%`),
          ],
        ]
      : [],
  );
  const tables = [
    formatTable(['Series', 'Month', 'Forecast', '80% from', '80% to', '95% from', '95% to'], rows, 2),
    ...(tested.length > 0 ? [formatTable(['Back-test', 'Mean error', 'Same as last month'], tested, 1)] : []),
  ];
  return { json: { series: results }, text: tables.join('\n\n') };
}

const resultOf = (series: string, { points, backTest }: Forecast): Result => ({ series, points, backTest });

/** One short series does not keep the others from being forecast. */
async function forecastEach(
  found: Map<string, Observation[]>,
  { horizon, backTest }: ForecastOptions,
): Promise<Result[]> {
  const refusals: AppError[] = [];
  const results: Result[] = [];
  for (const [series, history] of found) {
    try {
      results.push(
        backTest
          ? resultOf(series, await forecastWithBackTest(history, horizon))
          : { series, points: forecastPoints(history, horizon) },
      );
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      refusals.push(error);
      results.push({ series, points: [], message: error.message });
    }
  }
  if (refusals[0] && refusals.length === results.length) throw refusals[0];
  for (const { series, message } of results) if (message) warn(`${series}: ${message}`);
  return results;
}

async function forecastFile(file: string, options: ForecastOptions): Promise<void> {
  const stray = selectionOptionIn(options);
  if (stray) throw new UsageError(`${stray} selects records, and cannot be used with a file of series.`);
  const found = await readSeriesFile({ tempDir: tmpdir() }, inputFile(file), options).catch(asUsage);
  print(options, outcomeOf(await forecastEach(found, options)));
}

function forecastPrice(options: ForecastOptions): Promise<void> {
  return runOnRecords(options, filterOf(options), async (data, filter) =>
    outcomeOf([resultOf('priceUsdPerKg', await data.forecast(filter, options.horizon))]),
  );
}

export function forecastCommand(): Command {
  const command = defineCommand(
    'forecast',
    'Forecast the monthly price of the selected records, or each series of a file',
  );
  return withSpellingOptions(withSelectionOptions(command))
    .argument('[file]', 'a table with the columns series, month and value')
    .option('--horizon <months>', 'how far ahead', wholeNumber('--horizon', 1, MAX_HORIZON), DEFAULT_HORIZON)
    .option('--back-test', "also test each of a file's series on its own past")
    .action((file: string | undefined, options: ForecastOptions) =>
      file === undefined ? forecastPrice(options) : forecastFile(file, options),
    );
}
