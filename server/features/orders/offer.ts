import { AppError, type MessageCode } from '../../../contract/catalogue.ts';
import type { MessageParams, Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/kit/index.ts';
import type { LineToPrice, Wish } from '../../../contract/orders/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Buyer, ShopSettings } from '../products/index.ts';
import type { Grant, HeldLine } from '../purchases/index.ts';

/** What a wish costs this buyer now, and what it would give. */
export interface Quote extends Wish, LineToPrice {
  title: Translated;
  detail: Translated;
  records: number | null;
  maxCopies: number;
  grants: Grant[];
  /** Why it cannot be bought. */
  fault?: AppError;
}

export interface Shopper {
  workspace: Workspace;
  userId: number;
  buyer: Buyer;
  settings: ShopSettings;
  /** Bought, and not yet ended. */
  held: HeldLine[];
}

export type Offer = Omit<Quote, keyof Wish>;

export const faultIf = (condition: boolean, code: MessageCode, params?: MessageParams): AppError | undefined =>
  condition ? new AppError(code, params) : undefined;

export const GONE: Offer = {
  title: both('No longer sold', '已下架'),
  detail: both('', ''),
  records: null,
  maxCopies: 1,
  listCny: 0,
  memberCny: 0,
  productId: null,
  grants: [],
};
