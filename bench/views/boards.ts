import { setTimeout as delay } from 'node:timers/promises';
import type { Filter } from '../../contract/trade/query.ts';
import { openView } from '../../presentation/boards/opening.ts';
import { withFilter, withParams } from '../../presentation/filter/url.ts';
import { viewAddress, type ViewName } from '../../presentation/filter/views.ts';
import { panelsIn, readOptions, type Params, type Read } from '../../presentation/panels/index.ts';
import { VIEWS } from '../../presentation/views/all.ts';
import { FieldList } from '../../presentation/words/field-list.ts';
import { scaled } from '../options.ts';
import { atMost, note, type Row } from '../row.ts';
import { serve, type Client } from '../server.ts';
import { duration, median, size, timed } from '../timing.ts';
import { DATASET, storedWorkspace } from '../workspace.ts';

const RUNS = 3;

/** Sixteen tiles, by their views. */
const TILES: [view: ViewName, panels: string[], params?: Params][] = [
  ['trend', ['headline', 'amountTrend', 'priceTrend', 'change']],
  ['country', ['map', 'ranking', 'overTime', 'table']],
  ['market', ['shares', 'growth']],
  ['trader', ['ranking', 'table'], { side: 'importer' }],
  ['products', ['ranking', 'overTime'], { layout: 'ranking' }],
  ['ports', ['ranking']],
  ['transport', ['ranking']],
];

/** As a window's cache does, it makes each call once. */
function reading(client: Client): Read {
  const answers = new Map<string, Promise<unknown>>();
  return ((name, input) => {
    const key = name + JSON.stringify(input);
    if (!answers.has(key)) answers.set(key, client.call(name, input));
    return answers.get(key);
  }) as Read;
}

/** Asks what these panels of a view ask, or else all of them. */
async function open(read: Read, filter: Filter, [name, ids, params = {}]: (typeof TILES)[number], isWhole: boolean) {
  const view = VIEWS[name];
  const search = withParams(withFilter('', filter), params);
  const { scope, vacancy } = await openView(view, search, {
    locale: 'en',
    fields: new FieldList(),
    read,
    readNames: read,
  });
  if (!scope || vacancy) throw new Error(`${name}: ${vacancy}`);
  const panels = panelsIn(view.parts).filter(({ id }) => isWhole || ids.includes(id));
  await Promise.all(
    panels.map(async (panel) => {
      const setting = { ...scope, ...readOptions<object>(panel.options ?? {}, scope) };
      if (panel.applies?.(setting) ?? true) await panel.ask?.({ ...setting, read });
    }),
  );
}

/** A board's answers, and its slides, against the answers of the slowest of its tiles' views. Drawing is not timed. */
export async function boardRows(): Promise<Row[]> {
  const count = scaled(10_000_000);
  await using server = await serve(await storedWorkspace(count));
  const owner = await server.signIn('owner');
  const tiles = TILES.flatMap(([view, panels, params]) =>
    panels.map((panel) => ({ path: viewAddress(view, '', { params }), panel, title: panel })),
  );
  const { boardId } = await owner.call('addBoard', { name: 'Benchmark', tiles });

  async function exportSlides(filter: Filter): Promise<void> {
    const request = { kind: 'board', format: 'pptx', boardId, filter } as const;
    let job = await owner.call('startExport', { request, fileName: 'board' });
    while (job.status === 'queued' || job.status === 'running')
      job = await delay(20).then(() => owner.call('job', { id: job.id }));
    if (job.status !== 'done') throw new Error(JSON.stringify(job.error));
  }

  // Each measure has a last month of its own, past the data, so that none repeats another's question.
  let year = 2100;
  const time = async (work: (filter: Filter) => Promise<unknown>): Promise<number> => {
    const times: number[] = [];
    for (let run = 0; run <= RUNS; run++) {
      const { ms } = await timed(() => work({ include: { dataset: [DATASET] }, to: `${year++}-12` }));
      if (run > 0) times.push(ms);
    }
    return median(times);
  };
  let slowest = 0;
  for (const tile of TILES) {
    const ms = await time((filter) => open(reading(owner), filter, tile, true));
    note(`${tile[0]}: ${duration(ms)}`);
    slowest = Math.max(slowest, ms);
  }
  const opening = await time((filter) => {
    const read = reading(owner);
    return Promise.all(TILES.map((tile) => open(read, filter, tile, false)));
  });
  const row = (work: string, ms: number, target: number): Row =>
    atMost(
      `A board of ${tiles.length} tiles ${work}, against its slowest view, ${size(count)} records`,
      ms / slowest,
      target,
      `${duration(ms)} against ${duration(slowest)}`,
    );
  return [row('opens', opening, 2), row('exports', await time(exportSlides), 5)];
}
