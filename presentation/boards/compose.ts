import {
  TEXT_PANEL,
  type Board,
  type BoardDocument,
  type Page,
  type Tile,
} from '../../contract/analysis/boards/index.ts';
import { AppError, messageText } from '../../contract/catalogue.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { CHART_COLOURS, forgetColours, type Figure } from '../chart/index.ts';
import { describeFilter } from '../filter/chips.ts';
import { presentFilter } from '../filter/named-fields.ts';
import {
  askGoods,
  drawPanel,
  fullTitleOf,
  NO_TABLE,
  panelOf,
  readOptions,
  sourceOf,
  type PanelDeclaration,
  type Setting,
} from '../panels/index.ts';
import { VIEWS } from '../views/all.ts';
import { FieldList } from '../words/field-list.ts';
import { I18N } from '../words/i18n.ts';
import { splitAddress, viewAt } from './addresses.ts';
import { openView, searchOf, type Reading } from './opening.ts';
import { pictureOf } from './pictures/index.ts';
import { plotOf } from './plot.ts';

export interface Composing extends Omit<Reading, 'fields'> {
  now: number;
  isSample: boolean;
}

/** A page, with the figure that a screen can draw of it. */
export interface DrawnPage extends Page {
  figure?: Figure;
  /** How many records its tile selects. */
  records: number;
}

const BLANK = { subtitle: '', lead: [], facts: [], sums: 0, foot: [], records: 0 };

const given = (...texts: (string | false | null | undefined)[]): string[] =>
  texts.filter((text): text is string => Boolean(text));

function contentOf(panel: PanelDeclaration, answer: unknown, setting: Setting): Partial<DrawnPage> {
  const { t } = setting;
  const drawn = drawPanel(panel, answer, { ...setting, colours: CHART_COLOURS.light });
  if (typeof drawn === 'string') return { lead: [drawn] };
  const worded = panel.table?.(answer, setting);
  if (!drawn && typeof worded !== 'object') return { lead: [worded ?? t('documents.nothingToShow')] };
  const {
    table = NO_TABLE,
    facts = [],
    sums = 0,
    rowCount = 0,
    lead,
    remark,
  } = typeof worded === 'object' ? worded : {};
  const rows = { table: table.columns.length > 0 ? table : undefined, sums };
  if (drawn)
    return {
      ...rows,
      figure: drawn,
      plot: plotOf(drawn.standIn ?? drawn, setting),
      lead: given(drawn.lead),
      foot: given(drawn.remark),
    };
  if (panel.look === 'sentences') return { lead: table.rows.map(({ cells }) => String(cells[0])), foot: given(remark) };
  return { ...rows, facts, rowCount, lead: given(lead), foot: given(remark) };
}

/** Asks a tile's questions, and gives what draws their answers. */
async function askTile(tile: Tile, shared: Filter, reading: Reading): Promise<() => DrawnPage> {
  const { t } = I18N[reading.locale];
  const titled = (name: string, ...lead: string[]): DrawnPage => ({
    ...BLANK,
    name: tile.name ?? name,
    title: tile.name ?? name,
    lead,
  });
  if (tile.panel === TEXT_PANEL) return () => titled(t('documents.text'), ...(tile.text ?? '').split(/\r?\n/));
  const name = viewAt(splitAddress(tile.path).path);
  const panel = name && panelOf(VIEWS[name], tile.panel);
  if (!name || !panel) return () => titled(tile.title, t('boards.viewGone', { title: tile.title }));

  const search = searchOf(tile, shared, reading.fields);
  const { scope, vacancy } = await openView(VIEWS[name], search, reading);
  if (!scope) return () => titled(tile.title, ...vacancy.split('\n'));
  const setting = { ...scope, ...readOptions<object>(panel.options ?? {}, scope) };
  const isVacant = vacancy !== undefined || panel.applies?.(setting) === false;
  const answer = isVacant ? undefined : await panel.ask?.({ ...setting, read: reading.read });
  return () => {
    const [short, full] = [panel.title(setting, answer), fullTitleOf(panel, setting, answer)];
    const content = isVacant
      ? { lead: [vacancy ?? t('boards.vacant', { title: short })] }
      : contentOf(panel, answer, setting);
    const gone = panel.id !== tile.panel && t('boards.panelGone', { title: tile.title });
    return {
      ...titled(short),
      ...content,
      records: scope.selection.total.records,
      title: tile.name ?? full,
      subtitle: given(tile.name && full, scope.caption).join(' · '),
      foot: given(...(content.foot ?? []), gone, ...scope.caveats, sourceOf(scope)),
    };
  };
}

/** Every tile as a page, from the same declarations that draw it on a screen. */
export async function composeBoard(
  { name, filter, tiles }: Omit<Board, 'boardId'>,
  composing: Composing,
): Promise<BoardDocument<DrawnPage>> {
  const { locale, readNames, now, isSample } = composing;
  const { t } = I18N[locale];
  if (tiles.length === 0) throw new AppError('boardEmpty');
  const fields = new FieldList(await readNames('fields', {}));
  const shared = presentFilter(filter, fields);
  const asked = await Promise.all(
    tiles.map((tile) =>
      askTile(tile, shared, { ...composing, fields }).catch((error: unknown) => {
        if (!(error instanceof AppError) || error.code === 'canceled') throw error;
        throw new AppError(
          'tileFailed',
          { title: tile.name ?? tile.title, reason: messageText(error, locale) },
          { cause: error },
        );
      }),
    ),
  );
  forgetColours();
  const pages = asked.map((draw) => draw());
  const fictional = isSample && t('views.fictional');
  for (const page of pages) {
    if (page.figure && !page.plot) page.picture = await pictureOf(page.figure);
    // A line could break after a hyphen, and part a figure from its sign.
    if (page.records > 0) page.lead = page.lead.map((text) => text.replace(/(?<=\s)-(?=\d)/g, '−'));
    page.subtitle = given(fictional, page.subtitle).join(' · ');
  }
  const subject = describeFilter(shared, locale, await askGoods(shared, readNames, locale));
  const made = t('documents.made', { date: new Date(now).toLocaleDateString(locale, { dateStyle: 'long' }) });
  return { title: name, details: given(subject, fictional, made), language: locale, contents: pages };
}
