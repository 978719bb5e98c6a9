import './packs.css';

export { TopPacks } from './cards.tsx';
export { PackFilesPage } from './PackFilesPage.tsx';
export { PackPage } from './PackPage.tsx';
export { PacksPage } from './PacksPage.tsx';
