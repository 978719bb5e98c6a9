import './newsroom.css';

export { ArticlesPage } from './ArticlesPage.tsx';
export { EditorPage } from './EditorPage.tsx';
