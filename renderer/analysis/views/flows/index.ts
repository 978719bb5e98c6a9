export { flowsView } from './view.tsx';
