import { formatBrief, formatValue, largestOf, type Table } from '../../../contract/analysis/indicators/table.ts';
import type { RankedMarket } from '../../../contract/analysis/markets/index.ts';
import type { Setting } from '../../../presentation/panels/index.ts';
import { tradeOf, type Ranking } from '../../../presentation/views/market-finder.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { AppLink } from '../../client/navigation.tsx';

interface MarketTableProps {
  label: string;
  table: Table;
  markets: RankedMarket[];
  setting: Setting<Ranking>;
}

/** The reason for a rank stands under the country, whose name leads to its partners. */
export function MarketTable({ label, table, markets, setting }: MarketTableProps) {
  const { columns, rows } = table;
  const largest = largestOf(table);
  const { t, side } = setting;
  const addressOf = useViewAddress();
  const shown = columns.slice(0, -1);
  const classOf = (name: string): string => (name === 'country' ? 'ranked-market' : 'number');
  return (
    <div className="plain-table-scroll">
      <table className="plain-table market-ranking" aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ name, header }) => (
              <th key={name} scope="col" className={classOf(name)}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {markets.slice(0, rows.length).map((market, place) => (
            <tr key={market.country}>
              {shown.map(({ name, kind }, at) => {
                const cells = rows[place]?.cells ?? [];
                const text = formatBrief(cells[at], kind, largest[at]);
                const figure = typeof cells[at] === 'number' ? cells[at] : undefined;
                return (
                  <td
                    key={name}
                    className={classOf(name)}
                    data-column={name}
                    data-figure={figure}
                    title={formatValue(cells[at], kind)}
                  >
                    {name === 'country' ? (
                      <>
                        <AppLink
                          to={addressOf('country', { filter: tradeOf(market, setting) })}
                          title={t(`markets.partners.${side}`)}
                        >
                          {text}
                        </AppLink>
                        <small>{cells.at(-1)}</small>
                      </>
                    ) : (
                      text
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
