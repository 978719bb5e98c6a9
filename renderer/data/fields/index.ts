export { FieldsPage } from './FieldsPage.tsx';
