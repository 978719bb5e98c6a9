import './news.css';

export { ArticlePage } from './ArticlePage.tsx';
export { Card as NewsCard } from './cards.tsx';
export { CompanyNewsPage, MyNewsPage, NewsPage } from './list-pages.tsx';
export { TopNews } from './TopNews.tsx';

/** The editor's library is large, and readers need none of it. */
export const loadNewsroom = () => import('./newsroom/index.ts');
