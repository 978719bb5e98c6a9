import './alerts.css';

export { BoardsAndAlertsPage } from './BoardsAndAlertsPage.tsx';
export { WatchButton } from './WatchButton.tsx';
