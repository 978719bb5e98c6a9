import './service.css';

export { ContactPage } from './ContactPage.tsx';
export { FeedbackPage } from './FeedbackPage.tsx';
