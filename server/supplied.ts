import { authenticate } from './accounts/auth/index.ts';
import { keptWithFields } from './analysis/boards/index.ts';
import { writeBoard } from './analysis/documents/index.ts';
import { offerOfForecast } from './content/forecasts/index.ts';
import { mayViewArticlePicture, newsShelf } from './content/news/index.ts';
import { heldPacks, offerOfPack } from './content/packs/index.ts';
import { offerOfWebinar } from './content/webinars/index.ts';
import { hasProductsOnSale, productShelf, shopSettings } from './shop/products/index.ts';
import {
  chargeDownload,
  confirmDownload,
  flagLosses,
  lossesWithout,
  refundDownload,
  runningLines,
} from './shop/purchases/index.ts';
import type { Needs } from './workspace.ts';

/** The later areas' answers to what earlier ones need. */
export const SUPPLIED: Needs = {
  // For platform
  authenticate,
  mayViewArticlePicture,
  // For accounts
  productShelf,
  newsShelf,
  // For data
  lossesWithout,
  flagLosses,
  hasProductsOnSale,
  keptWithFields,
  runningLines,
  trialRecords: async (db) => (await shopSettings(db)).trial_records,
  // For analysis
  chargeDownload,
  confirmDownload,
  refundDownload,
  writeBoard,
  // For shop
  offerOfPack,
  offerOfWebinar,
  offerOfForecast,
  heldPacks,
};
