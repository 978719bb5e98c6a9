import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_HORIZON } from '../contract/analysis/forecasting/index.ts';
import { forecastPoints, symmetricError } from '../engine/forecast/index.ts';
import { readSeriesFile } from '../engine/import/index.ts';
import { note, type Row } from './row.ts';

export const M3_FILE = join(import.meta.dirname, '..', '..', 'shared', 'samples', 'm3-monthly.csv');
/** The sMAPE of classical Theta on that file's series, as it comes with them. */
const THETA_ERROR = 13.63;
const COVERAGE = { least: 0.75, nominal: 0.8, most: 0.85 };

/** Forecasts the last 18 months of each series from the rest. */
export async function forecastRows(): Promise<Row[]> {
  if (!existsSync(M3_FILE)) {
    note('Forecasts are left out: m3-monthly.csv is absent.');
    return [];
  }
  const found = await readSeriesFile({ tempDir: tmpdir() }, { key: 'm3', name: 'm3-monthly.csv', path: M3_FILE });
  const outcomes = [...found.values()].flatMap((series) =>
    forecastPoints(series.slice(0, -MAX_HORIZON), MAX_HORIZON).map((point, step) => ({
      ...point,
      actual: series.at(step - MAX_HORIZON)?.value ?? NaN,
    })),
  );
  const meanOf = (read: (outcome: (typeof outcomes)[number]) => number | boolean): number =>
    outcomes.reduce((sum, outcome) => sum + Number(read(outcome)), 0) / outcomes.length;
  const error = meanOf(({ actual, value }) => symmetricError(actual, value));
  const inside80 = meanOf(({ actual, lo80, hi80 }) => actual >= lo80 && actual <= hi80);
  const inside95 = meanOf(({ actual, lo95, hi95 }) => actual >= lo95 && actual <= hi95);
  return [
    {
      name: "Forecast error on M3, to Theta's",
      ratio: error / THETA_ERROR,
      target: 1,
      holds: error < THETA_ERROR,
      detail: `sMAPE ${error.toFixed(2)} against ${THETA_ERROR}, ${found.size} series`,
    },
    {
      name: 'Share of M3 outcomes inside the 80% interval',
      ratio: inside80,
      target: COVERAGE.nominal,
      holds: inside80 >= COVERAGE.least && inside80 <= COVERAGE.most,
      detail: `0.75 to 0.85 holds; the 95% interval has ${inside95.toFixed(3)}`,
    },
  ];
}
