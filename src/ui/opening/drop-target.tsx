import './opening.css';
import { useState, type DragEvent, type ReactNode } from 'react';
import { open } from '../store/opening.ts';

export function DropTarget({ children }: { readonly children: ReactNode }) {
  const [over, setOver] = useState(false);

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  }

  function onDrop(event: DragEvent) {
    setOver(false);
    const file = event.dataTransfer.files.item(0);
    if (!file) return;
    event.preventDefault();
    void open(file);
  }

  return (
    <div className="drop-target" onDragOver={onDragOver} onDrop={onDrop}>
      {children}
      {over && (
        <div className="drop-hint" onDragLeave={() => setOver(false)}>
          Drop to open
        </div>
      )}
    </div>
  );
}
