import type { Generated } from 'kysely';
import type { Locale } from '../../contract/core/messages.ts';
import type { Market, PassKind } from '../../contract/shop/orders/index.ts';
import type { ListedRow, MaybeNumbers } from './content-tables.ts';
import type { Treatments } from './treatments.ts';

type MaybeInBoth<Name extends string> = Record<`${Name}_${Locale}`, string | null>;

export interface WebinarTables {
  /** A user's term of a webinar or a forecast. */
  passes: Record<'user_id' | 'target_id' | 'valid_from' | 'valid_until', number> & {
    id: Generated<number>;
    order_id: number | null;
    kind: PassKind;
  };
  webinars: ListedRow &
    MaybeInBoth<'speaker'> &
    MaybeNumbers<'industry_id' | 'unlock_price'> & { join_url: string | null; meeting_time: number; minutes: number };
  /** The content is in the workspace's `media` folder, under the id. */
  webinar_files: {
    id: string;
    webinar_id: number;
    kind: 'video' | 'attachment';
    name: string;
    content_type: string;
    bytes: number;
    sha256: string | null;
  };
  forecasts: ListedRow &
    MaybeInBoth<'commentary'> & {
      product_id: number;
      region_id: string | null;
      ie_type: Market['ieType'];
      horizon: number;
    };
  /** A forecast as it was published, as JSON. It never changes. */
  forecast_issues: { id: Generated<number>; forecast_id: number; forecast: string; created_at: number };
  /** The prices that staff themselves expect. */
  forecast_figures: { id: Generated<number>; forecast_id: number; month: string; value: number };
}

export const WEBINAR_DATA: Treatments<WebinarTables> = {
  passes: { copied: ['kind', 'target_id', 'valid_from', 'valid_until'] },
};
