export { HistoryPage } from './HistoryPage.tsx';
export { ImportPage } from './ImportPage.tsx';
export { uploadFile } from './upload.ts';
