import '@blueprintjs/select/lib/css/blueprint-select.css';
import './sources.css';

export { GetDataPage } from './GetDataPage.tsx';
