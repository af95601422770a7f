import type { ReactNode } from 'react';
import { toUpload, type Upload, useFileDrop } from '../app/files.ts';

/** A screen that takes a dropped file for itself. */
export function DropScreen({ onFile, children }: { onFile(file: Upload): unknown; children: ReactNode }) {
  const { dragging, dropProps } = useFileDrop(async (file) => onFile(await toUpload(file)));
  return (
    <div className="screen" data-dragging={dragging} {...dropProps}>
      {children}
    </div>
  );
}
