import type { Command } from 'commander';
import type { Message } from '../../contract/core/messages.ts';
import { parseQuestion, type IndicatorName } from '../../contract/analysis/indicators/index.ts';
import { MAX_GROUPS, MAX_RECORDS_PER_PAGE } from '../../contract/trade/query.ts';
import { defineCommand, UsageError, wholeNumber } from '../command.ts';
import { basisOf, companyFilterOf, questionOf, refuseOptions, type IndicatorOptions } from '../indicators/options.ts';
import { indicatorOutcome, outliersOutcome } from '../indicators/outcome.ts';
import { runOnRecords, withSelectionOptions } from '../selection.ts';

const INDICATORS = new Map<string, IndicatorName | 'outliers'>([
  ['benchmark', 'benchmark'],
  ['change', 'change'],
  ['concentration', 'concentration'],
  ['turnover', 'turnover'],
  ['cagr', 'cagr'],
  ['seasonality', 'seasonality'],
  ['outliers', 'outliers'],
  ['active-content', 'activeContent'],
  ['mirror', 'mirror'],
  ['balance', 'balance'],
  ['candidates', 'candidates'],
]);
const NAMES = [...INDICATORS.keys()].join(', ');

/** These two set one flow against the other, so a selection that holds both is no mistake. */
const TWO_SIDED: IndicatorName[] = ['mirror', 'balance'];
const ON_MIXED_SIDES = ['mixedFlows', 'mixedValueBasis', 'bothSidesOfTrade'];

function printIndicator(command: string, name: IndicatorName, options: IndicatorOptions): Promise<void> {
  const question = parseQuestion(name, questionOf(command, name, options));
  const relevant = (notes: Message[]): Message[] =>
    notes.filter(({ code }) => !TWO_SIDED.includes(name) || !ON_MIXED_SIDES.includes(code));
  return runOnRecords(options, question.filter, async (data, filter) => {
    const finding = await data.indicator(name, { ...question, filter });
    return indicatorOutcome(name, question, finding, relevant(await data.notes(finding.filter)));
  });
}

function printOutliers(options: IndicatorOptions): Promise<void> {
  refuseOptions('outliers', options, ['company', 'as']);
  const { like, top = MAX_RECORDS_PER_PAGE } = options;
  if (top > MAX_RECORDS_PER_PAGE)
    throw new UsageError(
      `--top lists at most ${MAX_RECORDS_PER_PAGE} outliers. "export --outliers only" writes them all.`,
    );
  const input = { filter: companyFilterOf(options), like, priceBasis: basisOf(options), limit: top };
  return runOnRecords(options, input.filter, async (data, filter) =>
    outliersOutcome(await data.outliers({ ...input, filter })),
  );
}

export function indicatorCommand(): Command {
  return withSelectionOptions(defineCommand('indicator', 'Print an indicator over the filtered records'))
    .argument('<name>', NAMES)
    .option('--company <name>', "one company's trade; a benchmark needs it")
    .option('--as <role>', "the company's role: buyer, seller or manufacturer (default: the first that it has)")
    .option('--by <field>', 'the parties or rows of concentration, turnover, active-content, balance and candidates')
    .option('--base <year>', 'the earlier year of change, turnover and cagr', wholeNumber('--base', 1000, 9998))
    .option('--year <year>', 'the later year', wholeNumber('--year', 1001, 9999))
    .option('--months <rule>', 'compare the "same" months of both years, or "all" that each has')
    .option('--measure <name>', 'of seasonality: valueUsd, weightKg, quantity, records or price')
    .option('--per <basis>', 'prices per kg, t or a declared unit (default: kg)')
    .option('--currency <code>', 'amounts in this declared currency, over the records declared in it')
    .option('--top <n>', 'how many rows to list (default: 200)', wholeNumber('--top', 1, MAX_GROUPS))
    .action((command: string, options: IndicatorOptions) => {
      const name = INDICATORS.get(command.toLowerCase());
      if (!name) throw new UsageError(`There is no indicator "${command}". There are: ${NAMES}.`);
      return name === 'outliers' ? printOutliers(options) : printIndicator(command, name, options);
    });
}
