import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type ElectronApplication, type Page } from 'playwright';
import { atMost, type Row } from '../row.ts';
import { duration, timed } from '../timing.ts';
import { CHART, commandOf, leftOn, type App } from './apps.ts';

const FREEZE_MS = 100;
const PATIENCE_MS = 900_000;
const LOADING = '.state-loading, [aria-busy=true], [data-loading], .loading-row';
const WHEEL_TURNS = 200;
const JUMPS = [0.5, 0.1, 0.9, 0.3, 1];

// These run in a page or in the main process, where a timer is as late as a click would be.
const START_HEARTBEAT = `{
  let last = performance.now();
  globalThis.longestPause = 0;
  setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - last);
    last = performance.now();
  }, 4);
}`;
const COLLECT_LONG_TASKS = `{
  globalThis.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: 'longtask' });
}`;

async function waitFor(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`);
    await sleep(200);
  }
}

/** Asks inside the page, since Playwright's own search of a page can be a long task. */
const until = (page: Page, condition: string): Promise<void> => waitFor(condition, () => page.evaluate(condition));
const has = (selector: string): string => `document.querySelector(${JSON.stringify(selector)}) !== null`;

async function settled(page: Page): Promise<void> {
  for (let look = 0; look < 2; look++) {
    await sleep(1000);
    await until(page, `${has('h1')} && !(${has(LOADING)})`);
  }
}

/** Starts the app with a window on each page, and gives these in that order. */
async function withWindows<Result>(
  app: App,
  paths: string[],
  work: (electron: ElectronApplication, page: Page, all: Page[]) => Promise<Result>,
): Promise<Result> {
  const electron = await _electron.launch(commandOf(await leftOn(app, ...paths)));
  try {
    electron.context().setDefaultTimeout(PATIENCE_MS);
    await waitFor(
      'the windows',
      () => electron.windows().filter((page) => page.url().startsWith('app:')).length === paths.length,
    );
    await Promise.all(electron.windows().map(settled));
    const pages = paths.flatMap((path) => electron.windows().filter((page) => page.url().includes(path)));
    if (!pages[0]) throw new Error(`No window shows ${paths.join()}`);
    await pages[0].bringToFront();
    return await work(electron, pages[0], pages);
  } finally {
    await electron.close();
  }
}

/** The longest pause of the working window, of one that shows charts, and of the main process, which routes their input. */
async function freezeRow(name: string, electron: ElectronApplication, pages: Page[], work: () => Promise<unknown>) {
  const everywhere = <Value>(code: string): Promise<Value[]> =>
    Promise.all([...pages.map((page) => page.evaluate<Value>(code)), electron.evaluate<Value>(code)]);
  await everywhere(START_HEARTBEAT);
  const { ms } = await timed(work);
  await Promise.all(pages.map(settled));
  const pauses = await everywhere<number>('longestPause');
  const [own, charts, main] = pauses.map(duration);
  const detail = `its window ${own}, a window of charts ${charts}, the main process ${main}, in ${duration(ms)}`;
  return atMost(name, Math.max(...pauses) / FREEZE_MS, 1, detail);
}

/** From choosing the file until the charts show its records. The workspace must hold others that it overlaps. */
export function importRow(name: string, app: App, file: string): Promise<Row> {
  return withWindows(app, ['import', 'market-trend'], async (electron, page, pages) => {
    for (const charts of pages.slice(1)) await until(charts, has(CHART));
    const click = async (selector: string): Promise<void> => {
      await until(page, has(`${selector}:enabled`));
      await page.evaluate(`document.querySelector(${JSON.stringify(selector)}).click()`);
    };
    const chooser = await page.getByTestId('import-files').elementHandle();
    return freezeRow(name, electron, pages, async () => {
      await chooser?.setInputFiles(file);
      await click('[data-testid=import-overlap] input[value=add]');
      await click('[data-testid=start-import]');
      await until(page, has('main a[href*=market-trend]'));
    });
  });
}

/** From the dialog's last click until the workbook is whole. */
export function exportRow(name: string, app: App): Promise<Row> {
  const filePath = join(app.profile, 'records.xlsx');
  return withWindows(app, ['trade-details', 'market-trend'], async (electron, page, pages) => {
    await electron.evaluate(({ dialog }, path) => {
      dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath: path });
    }, filePath);
    await page.getByRole('button', { name: 'Export records' }).click();
    const start = await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).elementHandle();
    await settled(page);
    return freezeRow(name, electron, pages, async () => {
      await start?.click();
      await waitFor(filePath, () => existsSync(filePath));
    });
  });
}

/** Turns the wheel, and then drags the bar to far places. A long task is one of over 50 ms. */
export function scrollRow(name: string, app: App): Promise<Row> {
  return withWindows(app, ['trade-details'], async (_electron, page) => {
    await page.locator('.records-body').hover();
    await page.evaluate(COLLECT_LONG_TASKS);
    for (let turn = 0; turn < WHEEL_TURNS; turn++) {
      await page.mouse.wheel(0, 120);
      await sleep(16);
    }
    await settled(page);
    if (await page.evaluate(has('[row-index="0"]:not(.ag-row-pinned)'))) throw new Error('The grid did not scroll');
    for (const share of JUMPS) {
      await page.evaluate(`{
        const bar = document.querySelector('.ag-body-vertical-scroll-viewport');
        bar.scrollTop = bar.scrollHeight * ${share};
      }`);
      await settled(page);
    }
    const tasks = await page.evaluate<number[]>('longTasks');
    const longest = tasks.length > 0 ? `, the longest ${duration(Math.max(...tasks))}` : '';
    return atMost(
      name,
      tasks.length,
      0,
      `${tasks.length} in ${WHEEL_TURNS} wheel turns and ${JUMPS.length} jumps${longest}`,
    );
  });
}
