/** Each reader turns a runner's JSON report into `{passed, failed, skipped}`. */

export function readVitest(report) {
  return {
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests + report.numTodoTests,
  };
}

export function readPlaywright({ stats }) {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped };
}

/** A step that ends badly counts as a failure even if no test of it failed: a file may not have loaded. */
export function tallyOf(status, counts = { passed: status === 0 ? 1 : 0, failed: 0, skipped: 0 }) {
  return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}

export function closingLines(tallies) {
  const sum = (key) => tallies.reduce((total, tally) => total + tally[key], 0);
  return `${sum('skipped') ? `Skipped: ${sum('skipped')}\n` : ''}${sum('passed')} passed, ${sum('failed')} failed`;
}
