import { expect, test } from '../support/index.ts';
import { importRows, openView, panel, settled, signInAsAdmin } from './screen.ts';

const SHIPMENTS = [
  ['date', 'flow', 'reporter', 'partner', 'exporter', 'port', 'importer', 'valueUsd'],
  ['2024-03-01', 'import', 'IE', 'BR', 'Alder', 'Dublin', 'Xeno', 500],
  ['2024-03-02', 'import', 'IE', 'BR', 'Alder', 'Cork', 'Yarrow', 200],
  ['2024-03-03', 'import', 'IE', 'VN', 'Birch', 'Dublin', 'Yarrow', 300],
];

/** The traces that a panel's chart was drawn from. */
const tracesOf = (within) => within.locator('.js-plotly-plot').evaluate((plot) => plot.data);

test('flows are drawn as a Sankey, as lanes and as a network, with the amounts of the records @long', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'shipments', SHIPMENTS);
  await openView(page, platform, 'flows');
  await settled(page);

  const sankey = panel(page, 'Where the goods go');
  await expect(sankey.locator('.sankey-link')).toHaveCount(6);
  const [{ node, link }] = await tracesOf(sankey);
  const links = link.value.map((value, at) => `${node.label[link.source[at]]} ${node.label[link.target[at]]} ${value}`);
  expect(links.sort()).toEqual([
    'Alder Cork 200',
    'Alder Dublin 500',
    'Birch Dublin 300',
    'Cork Yarrow 200',
    'Dublin Xeno 500',
    'Dublin Yarrow 300',
  ]);

  const lanes = panel(page, 'Largest lanes');
  await expect(lanes.locator('.trace.scattergeo')).toHaveCount(2);
  expect((await tracesOf(lanes)).map(({ hovertext }) => hovertext)).toEqual([
    expect.stringMatching(/Brazil → Ireland.*\b700\b/),
    expect.stringMatching(/Viet ?[Nn]am → Ireland.*\b300\b/),
  ]);

  await openView(page, platform, 'trader');
  await panel(page, 'Buyers').getByRole('link', { name: 'Yarrow' }).click();
  const network = panel(page, 'Network of partners');
  await expect(network.locator('.annotation-text')).toHaveText(['Yarrow', 'Birch', 'Alder', 'Xeno']);
  expect((await tracesOf(network)).at(-1).hovertext).toEqual([
    expect.stringMatching(/Yarrow.*\b500\b/),
    expect.stringMatching(/Birch.*\b300\b/),
    expect.stringMatching(/Alder.*\b200\b/),
    expect.stringMatching(/Xeno.*\b500\b/),
  ]);
});
