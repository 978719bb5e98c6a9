import './sample.css';

export { InboxPage } from './InboxPage.tsx';
