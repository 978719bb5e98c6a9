import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies } from './build.js';
import { root, say, SetupError } from './environment.js';
import { ensurePostgres } from './postgres.js';
import { binOf, runAttached } from './processes.js';
import { ensureSystemPackages } from './system-packages.js';
import { closingLines, readPlaywright, readVitest, tallyOf } from './tally.js';
import { ensureTrino } from './trino.js';

const reportOf = (step) => join(root, '.cache', `${step}-report.json`);
/** Tests start the command line hundreds of times, and this spares compiling it each time. */
const NODE_COMPILE_CACHE = join(root, '.cache', 'compiled');

/** The type checker holds gigabytes, and with Node's own limits spends much of its time collecting garbage. */
const ROOMY_HEAP = ['--max-old-space-size=8192', '--max-semi-space-size=128'];

async function runTool(script, args, { env = {}, flags = [], report, read } = {}) {
  if (report) rmSync(report, { force: true });
  const options = { cwd: root, env: { ...process.env, NODE_COMPILE_CACHE, ...env } };
  const status = await runAttached(process.execPath, [...flags, script, ...args], options);
  return tallyOf(status, report && existsSync(report) ? read(JSON.parse(readFileSync(report, 'utf8'))) : undefined);
}

async function runVitest(step, args, env = {}) {
  const report = reportOf(step);
  return runTool(binOf('vitest'), ['run', '--reporter=default', '--reporter=json', `--outputFile=${report}`, ...args], {
    env: { PORTOLAN_POSTGRES_BIN: await ensurePostgres(), ...env },
    report,
    read: readVitest,
  });
}

const STEPS = {
  format: () => runTool(binOf('prettier'), ['--check', '.']),
  lint: () => runTool(binOf('eslint'), ['--max-warnings', '0', '.'], { flags: ROOMY_HEAP }),
  types: () => runTool(binOf('typescript', 'tsc'), [], { flags: ROOMY_HEAP }),
  async unit(args) {
    // For the mail server. Without it, its tests are reported as skipped.
    await ensureSystemPackages({ forTests: true }).catch((error) => say(error.message));
    return runVitest('unit', args.some((arg) => arg.startsWith('--project')) ? args : ['--project=!cluster', ...args]);
  },
  cluster: async (args) =>
    runVitest('cluster', ['--project=cluster', '--maxWorkers=2', ...args], {
      PORTOLAN_TEST_TRINO: await ensureTrino(),
    }),
  e2e: (args) =>
    runTool(binOf('@playwright/test', 'playwright'), ['test', '--reporter=list,json', ...args], {
      env: { PLAYWRIGHT_JSON_OUTPUT_FILE: reportOf('e2e') },
      report: reportOf('e2e'),
      read: readPlaywright,
    }),
};

/** Side by side, since one browser test at a time leaves much of the machine idle. */
const LANES = [['unit'], ['e2e'], ['format', 'types', 'lint']];

async function runStep(name, args) {
  const started = Date.now();
  console.log(`\n== ${name}`);
  try {
    return await STEPS[name](args);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    return tallyOf(1);
  } finally {
    console.log(`== ${name} took ${Math.round((Date.now() - started) / 1000)} s`);
  }
}

/** Runs every step but `cluster`, or the one that is named, with the rest of the arguments for its runner. */
export async function test([only, ...args]) {
  const names = Object.keys(STEPS);
  if (only && !names.includes(only))
    throw new SetupError(`There is no step "${only}". There are: ${names.join(', ')}.`);
  await ensureDependencies();
  const tallies = [];
  const runLane = async (lane) => {
    for (const name of lane) tallies.push({ name, ...(await runStep(name, args)) });
  };
  await Promise.all((only ? [[only]] : LANES).map(runLane));
  const failed = tallies.filter((tally) => tally.failed > 0).map(({ name }) => name);
  if (failed.length > 0) console.log(`\nSteps with failures: ${failed.join(', ')}`);
  console.log(`\n${closingLines(tallies)}`);
  return failed.length > 0 ? 1 : 0;
}
