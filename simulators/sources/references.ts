import { CODE_LABELS } from '../../contract/trade/code-names.ts';
import { codesUnder } from './fictional-trade.ts';
import { json, NOT_FOUND, typed, type Reply, type Service } from './service.ts';

/** A few of the real moves, as a newer code and an older one. */
const MOVES: Partial<Record<string, string[]>> = {
  2017: ['870380,870390'],
  2022: ['851713,851712', '851714,851712', '854142,854140', '854143,854140'],
};

/** UN Comtrade's list of codes, with made-up names for the subheadings that have fictional trade. */
export function codeList(): Reply {
  const results = [...CODE_LABELS]
    .filter(([code]) => code.length === 4)
    .flatMap(([heading, { en }]) =>
      codesUnder(heading, 6).map((id) => ({ id, text: `${id} - ${en}; fictional kind ${id.slice(4)}` })),
    );
  return json({ results });
}

/** The UN's correlation tables. Each is its one sheet that counts, as CSV. */
export const unsd =
  (): Service =>
  ({ path }) => {
    const [, newer = '', older] = /^\/HS(\d{4})toHS(\d{4})ConversionAndCorrelationTables\.xlsx$/.exec(path) ?? [];
    const rows = MOVES[newer]?.map((pair) => `${pair},n:1\n`);
    return rows ? typed('text/csv', `HS${newer},HS${older},Relationship\n${rows.join('')}`) : NOT_FOUND;
  };
