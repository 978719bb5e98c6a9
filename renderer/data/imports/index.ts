export { HistoryPage } from './HistoryPage.tsx';
export { ImportPage } from './ImportPage.tsx';
export { countryChoices } from './choices.ts';
export { uploadFile } from './upload.ts';
export { RatesLoaded, useStoringRates } from './rate-loading.tsx';
