import './webinars.css';

export { WebinarGrid } from './cards.tsx';
export { MyWebinarsPage, WebinarsPage } from './list-pages.tsx';
export { WebinarPage } from './WebinarPage.tsx';
