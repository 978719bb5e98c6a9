import { useState, type DragEvent, type ReactNode } from 'react';

/** The body of an editor that takes a table dropped on it. Elsewhere on a desktop window, a drop starts an import. */
export function TableDrop({ onFile, children }: { onFile: (file: File) => void; children: ReactNode }) {
  const [isOver, setOver] = useState(false);
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) onFile(file);
  };
  return (
    <div className="field-body" data-over={isOver} onDragOver={handle} onDragLeave={handle} onDrop={handle}>
      {children}
    </div>
  );
}
