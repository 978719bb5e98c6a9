import { AppError, type MessageCode } from '../../../contract/catalogue.ts';
import type { MessageParams, Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import type { LineToPrice } from '../../../contract/shop/pricing/index.ts';
import type { DataItem, Line, Wish } from '../../../contract/shop/orders/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Buyer, ShopSettings } from '../products/index.ts';
import type { Grant, HeldLine, Standing } from '../purchases/index.ts';
import type { OrderedGoods } from './clashes.ts';
import type { Db } from '../../db/index.ts';

/** One line's records for some people and days. */
export interface Access {
  item: DataItem;
  filter: Filter;
  userIds: number[];
  until: number;
  /** Those that paid for it, if it is held already. */
  terms?: HeldLine[];
}

/** The access that an offer sells, with the price of one seat of it. */
export interface Portion extends Access {
  from: number;
  records: number;
  seatCny: number;
}

/** What a wish costs this buyer now, and what it would give. */
export interface Quote extends Wish, LineToPrice, Pick<Line, 'startTime' | 'addedSeats' | 'endTime'> {
  title: Translated;
  detail: Translated;
  records: number | null;
  maxCopies: number;
  holders: string[];
  grants: Grant[];
  portions: Portion[];
  /** Why it cannot be bought. */
  fault?: AppError;
}

export interface Shopper extends Standing {
  workspace: Workspace;
  userId: number;
  buyer: Buyer;
  settings: ShopSettings;
  now: number;
  /** Of the members. */
  names: Map<number, string>;
  /** Those that wait for payment or delivery. */
  openOrders: OrderedGoods[];
  colleaguesOrders: OrderedGoods[];
  /** An order after this one was made while the shopper was being read. */
  lastOrderId: number;
}

export type Offer = Omit<Quote, keyof Wish>;

export const faultIf = (condition: boolean, code: MessageCode, params?: MessageParams): AppError | undefined =>
  condition ? new AppError(code, params) : undefined;

export const GONE: Offer = {
  title: TEXTS.orders.offers.gone,
  detail: both('', ''),
  records: null,
  maxCopies: 1,
  listCny: 0,
  memberCny: 0,
  productId: null,
  startTime: null,
  addedSeats: 0,
  endTime: null,
  holders: [],
  grants: [],
  portions: [],
};

declare module '../../workspace.ts' {
  interface Needs {
    offerOfPack(shopper: Shopper, id: number, wish: Wish): Promise<Offer>;
    offerOfWebinar(shopper: Shopper, id: number): Promise<Offer>;
    offerOfForecast(shopper: Shopper, id: number, wish: Wish): Promise<Offer>;
    /** By pack, the end of the user's term. */
    heldPacks(db: Db, userId: number, now: number): Promise<Map<number, number>>;
  }
}
