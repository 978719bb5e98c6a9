export { DesktopBar } from './DesktopBar.tsx';
export { DesktopShell } from './DesktopShell.tsx';
