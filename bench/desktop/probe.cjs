// Loaded before either app. A debugger would add the same time and memory to both, and so flatter their ratio.
const { readFileSync } = process.getBuiltinModule('node:fs');
const { setTimeout: sleep } = process.getBuiltinModule('node:timers/promises');
const { app } = require('electron'); // eslint-disable-line @typescript-eslint/no-require-imports

// The app would take this file for one to import.
process.argv.splice(process.argv.indexOf('-r'), 2);

const { selector, furtherWindows, settleMs } = JSON.parse(process.env.BENCH_PROBE);

/** In the page: ends after the first frame that has the element. */
const PAINTED = `new Promise((resolve) => {
  const look = () => document.querySelector(${JSON.stringify(selector)}) ? setTimeout(resolve) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})`;

const nextWindow = () =>
  new Promise((resolve) =>
    app.once('web-contents-created', (_event, page) =>
      page.once('dom-ready', () => resolve(page.mainFrame.executeJavaScript(PAINTED).then(() => page))),
    ),
  );

/** Linux alone can tell a process's share of the pages that it has in common with others. */
function proportionalKibibytes(pid) {
  if (process.platform !== 'linux') return 0;
  return Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
}

/** Of all the app's processes, in bytes. */
async function memory() {
  await sleep(settleMs);
  const total = (read) => app.getAppMetrics().reduce((sum, metric) => sum + 1024 * read(metric), 0);
  return {
    workingSet: total((metric) => metric.memory.workingSetSize),
    proportional: total(({ pid }) => proportionalKibibytes(pid)),
  };
}

async function measure() {
  const first = await nextWindow();
  const paintedAt = Date.now();
  const before = await memory();
  for (let opened = 0; opened < furtherWindows; opened++) {
    await Promise.all([nextWindow(), first.executeJavaScript(`void open(location.href, '', 'noopener')`)]);
  }
  console.log(`probe ${JSON.stringify({ paintedAt, before, after: furtherWindows ? await memory() : before })}`);
}

measure()
  .catch(console.error)
  .finally(() => app.quit());
