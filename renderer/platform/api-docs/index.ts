import './api-docs.css';

export { ApiDocsPage } from './ApiDocsPage.tsx';
