export { AnalysisRoot } from './AnalysisRoot.tsx';
export { SCREENS } from './pages/screens.tsx';
export { RecordsLink } from './RecordsLink.tsx';
export { View } from './View.tsx';
