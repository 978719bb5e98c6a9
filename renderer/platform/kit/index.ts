import '@blueprintjs/select/lib/css/blueprint-select.css';
import './kit.css';

export { useCommands } from './commands.ts';
export { ExportButton } from './ExportButton.tsx';
export { FieldsDialog, type Asking } from './FieldsDialog.tsx';
export { Filters } from './Filters.tsx';
export { RefPicker } from './RefPicker.tsx';
export { useMay, useResourceRead } from './resource-calls.ts';
export { ResourceTable } from './ResourceTable.tsx';
export { ResourcePage } from './ResourcePage.tsx';
