import type { Connection } from '../dialects.ts';
import { accountsAndJobs } from './001-accounts-and-jobs.ts';
import { tradeStore } from './002-trade-store.ts';
import { signIn } from './003-sign-in.ts';
import { backOffice } from './004-back-office.ts';
import { shop } from './005-shop.ts';
import { content } from './006-content.ts';
import { webinarsAndForecasts } from './007-webinars-and-forecasts.ts';
import { leads } from './008-leads.ts';
import { namesAndGoods } from './009-names-and-goods.ts';
import { shortlists } from './010-shortlists.ts';
import { boards } from './011-boards.ts';
import { compaction } from './012-compaction.ts';
import { rollUps } from './013-roll-ups.ts';
import { wordIndex } from './014-word-index.ts';
import { periodsAndDoubts } from './015-periods-and-doubts.ts';
import { sales } from './016-sales.ts';
import { accountsAndReview } from './017-accounts-and-review.ts';
import { figures } from './018-figures.ts';
import { checksums } from './019-checksums.ts';
import { panels } from './020-panels.ts';
import { fields } from './021-fields.ts';
import { codeTables } from './022-code-tables.ts';
import { markets } from './023-markets.ts';
import { sources } from './024-sources.ts';
import { tileSizes } from './025-tile-sizes.ts';
import { routines } from './026-routines.ts';
import { disputes } from './027-disputes.ts';

export interface Migration {
  name: string;
  up(transaction: Connection): Promise<void>;
}

/** A migration's number is its place here. Once released, it is never edited, moved or removed. */
export const MIGRATIONS: readonly Migration[] = [
  { name: 'accounts-and-jobs', up: accountsAndJobs },
  { name: 'trade-store', up: tradeStore },
  { name: 'sign-in', up: signIn },
  { name: 'back-office', up: backOffice },
  { name: 'shop', up: shop },
  { name: 'content', up: content },
  { name: 'webinars-and-forecasts', up: webinarsAndForecasts },
  { name: 'leads', up: leads },
  { name: 'names-and-goods', up: namesAndGoods },
  { name: 'shortlists', up: shortlists },
  { name: 'boards', up: boards },
  { name: 'compaction', up: compaction },
  { name: 'roll-ups', up: rollUps },
  { name: 'word-index', up: wordIndex },
  { name: 'periods-and-doubts', up: periodsAndDoubts },
  { name: 'sales', up: sales },
  { name: 'accounts-and-review', up: accountsAndReview },
  { name: 'figures', up: figures },
  { name: 'checksums', up: checksums },
  { name: 'panels', up: panels },
  { name: 'fields', up: fields },
  { name: 'code-tables', up: codeTables },
  { name: 'markets', up: markets },
  { name: 'sources', up: sources },
  { name: 'tile-sizes', up: tileSizes },
  { name: 'routines', up: routines },
  { name: 'disputes', up: disputes },
];

/** A change to the stored format, Parquet included, comes with a migration, so their count is its version. */
export const FORMAT_VERSION = MIGRATIONS.length;
