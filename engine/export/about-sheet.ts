import { message, messageText } from '../../contract/catalogue.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Figures, Query } from '../../contract/trade/query.ts';
import { VERSION } from '../runtime/version.ts';
import { creditLines, describeFilter, sourcesOf } from '../provenance/index.ts';
import { notesOn, type Reader } from '../query/index.ts';
import { figureColumns } from './figure-columns.ts';
import { sheetOfRows, type CellValue, type Sheet } from './sheet.ts';
import { wordingIn } from './wording.ts';

export interface AboutRequest extends Pick<Query, 'filter' | 'priceBasis' | 'currency' | 'keywords'> {
  total: Figures;
  language: Locale;
  now: number;
  fictional: boolean;
  /** The names of imported files are for staff and the local owner. */
  showFiles: boolean;
  /** Items and their details, before the totals. */
  leading?: CellValue[][];
  /** Where the figures draw on more than the filter's records. */
  credits?: string[];
}

/** What the workbook holds: its totals, filters, caveats, sources and time. */
export async function aboutSheet(reader: Reader, request: AboutRequest): Promise<Sheet> {
  const { filter, total, language, showFiles } = request;
  const say = wordingIn(language);
  const notes = [
    ...(await notesOn(reader, filter, total, { showFiles })),
    ...(request.keywords ? [message('keywordsOverlap')] : []),
  ];
  const conditions = describeFilter(filter, language);
  const { datasets, files } = await sourcesOf(reader, filter, showFiles);
  const rows = [
    ...(request.fictional ? [[say('note'), say('fictional')]] : []),
    ...(request.leading ?? []),
    ...figureColumns(total, request, language).map((column) => [column.header, column.read(total) ?? '–']),
    ...(conditions.length > 0 ? conditions : [say('noFilter')]).map((part) => [say('filter'), part]),
    ...notes.map((note) => [say('note'), messageText(note, language)]),
    ...datasets.map((name) => [FIELD_LABELS.dataset[language], name]),
    ...(request.credits ?? creditLines(reader, datasets, language)).map((line) => [
      TEXTS.sources.creditLabel[language],
      line,
    ]),
    ...files.map((name) => [say('sourceFile'), name]),
    [say('exportedAt'), new Date(request.now).toISOString().slice(0, 19).replace('T', ' ')],
    [say('madeWith'), `Portolan ${VERSION}`],
  ];
  return sheetOfRows(
    reader,
    say('about'),
    [
      { name: 'item', header: say('item'), kind: 'text', width: 30 },
      { name: 'detail', header: say('detail'), kind: 'any', width: 110 },
    ],
    rows,
  );
}
