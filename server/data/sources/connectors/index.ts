import type { TradeSource } from '../../../../contract/data/sources/index.ts';
import { census } from './census.ts';
import { comexstat } from './comexstat.ts';
import { comext } from './comext.ts';
import { comtrade } from './comtrade.ts';
import type { Connector } from './connector.ts';
import { hmrc } from './hmrc.ts';

export * from './connector.ts';
export { ecbRates } from './ecb.ts';

export const CONNECTORS: Record<TradeSource, Connector> = { comtrade, comext, census, hmrc, comexstat };
