import './boards.css';

export { BoardPage, type ViewComponents } from './BoardPage.tsx';
export { BoardsPage } from './BoardsPage.tsx';
export { Pinnable } from './PinButton.tsx';
export { PinnedContext, PinnedView } from './PinnedView.tsx';
export { ViewButtons } from './SaveViewButton.tsx';
