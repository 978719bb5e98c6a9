import './messages.css';

export { MessageCentrePage } from './MessageCentrePage.tsx';
