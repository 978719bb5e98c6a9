export { flowsView } from '../../../../presentation/views/flows.ts';
