export { ConnectDialog } from './ConnectDialog.tsx';
export { ConnectionBanners, ConnectionGate } from './connection.tsx';
export { OneFieldForm } from './OneFieldForm.tsx';
export { WorkspaceButton } from './WorkspaceButton.tsx';
export { WorkspacesDialog } from './WorkspacesDialog.tsx';
export { useWorkspaceName, WORKSPACE_ICONS } from './naming.ts';
