import { monthsBetween } from '../../contract/trade/periods.ts';
import { fictionalRate } from './fictional-trade.ts';
import { listOf, NOT_FOUND, takes, typed, type Service, type Setting } from './service.ts';

const HEADER = 'KEY,FREQ,CURRENCY,CURRENCY_DENOM,EXR_TYPE,EXR_SUFFIX,TIME_PERIOD,OBS_VALUE,TITLE_COMPL';

export function ecb({ trade, recorded }: Setting): Service {
  const kept = recorded?.(/\.csv$/)[0]
    ?.trim()
    .split(/\r?\n/);

  return ({ path, query }) => {
    const [, codes] = /^\/service\/data\/EXR\/M\.([A-Z+]*)\.EUR\.SP00\.A$/.exec(path) ?? [];
    if (codes === undefined || query.get('format') !== 'csvdata') return NOT_FOUND;
    const currencies = listOf(codes, '+');
    const months = monthsBetween(query.get('startPeriod') ?? '1999-01', query.get('endPeriod') ?? trade.latestMonth);
    const madeUp = (currency: string, month: string): string[] => {
      const rate = month <= trade.latestMonth && fictionalRate(currency, month);
      return rate
        ? [`EXR.M.${currency}.EUR.SP00.A,M,${currency},EUR,SP00,A,${month},${rate},"Fictional, ${currency}/Euro"`]
        : [];
    };
    const [header, ...all] = kept ?? [
      HEADER,
      ...currencies.flatMap((currency) => months.flatMap((month) => madeUp(currency, month))),
    ];
    const lines = all.filter(
      (line) => takes(currencies, line.split(',')[2]) && months.includes(line.split(',')[6] ?? ''),
    );
    return lines.length > 0
      ? typed('text/csv', [header, ...lines, ''].join('\r\n'))
      : typed('text/plain', 'No results found.', 404);
  };
}
