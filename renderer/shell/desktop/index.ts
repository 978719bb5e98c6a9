export { DesktopBar } from './DesktopBar.tsx';
export { DesktopShell } from './DesktopShell.tsx';
export { ChartWindowButton } from '../../analysis/views/charts/ChartWindowButton.tsx';
