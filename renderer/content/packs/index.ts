export { PackGrid, TopPacks } from './cards.tsx';
export { PackPage } from './PackPage.tsx';
export { PacksPage } from './PacksPage.tsx';
