import './boards.css';

export { BoardPage } from './BoardPage.tsx';
export type { ViewLoader } from './BoardTile.tsx';
export { Hint, Kept } from './Kept.tsx';
export { Boards, SavedViews } from './lists.tsx';
export { PinButton } from './PinButton.tsx';
export { SaveViewButton } from './SaveViewButton.tsx';
