export { FileButtons } from './FileButtons.tsx';
