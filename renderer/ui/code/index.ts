import './code.css';

export { CodeInput, type CodeHandle, type Completion, type Offer } from './CodeInput.tsx';
