import './folders.css';

export { FolderField, FollowDialog } from './FollowDialog.tsx';
export { FollowedFolders } from './FollowedFolders.tsx';
