import './messages.css';

export { Message, MessageCentrePage } from './MessageCentrePage.tsx';
