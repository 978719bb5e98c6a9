export { DownloadsButton, DownloadsDrawer } from './Downloads.tsx';
