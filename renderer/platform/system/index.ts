export { ConnectionPage } from './ConnectionPage.tsx';
export { LoadingStatesPage } from './LoadingStatesPage.tsx';
