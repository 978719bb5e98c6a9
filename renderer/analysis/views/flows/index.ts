export { FlowsPage } from './view.tsx';
