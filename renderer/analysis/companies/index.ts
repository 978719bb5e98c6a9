import './companies.css';

export { About } from './About.tsx';
export { Note } from './Note.tsx';
