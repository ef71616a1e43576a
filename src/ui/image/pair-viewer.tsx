import { useState, type ReactNode } from 'react';
import type { ImagePair } from '../../api/pictures.ts';
import { Choice } from '../common/controls.tsx';
import { ImageViewer, type Pane } from './image-viewer.tsx';

interface PairViewerProps {
  readonly pair: ImagePair | undefined;
  readonly labels: readonly [before: string, after: string];
  readonly caption: string;
  readonly pending: boolean;
  readonly error?: string;
  /** Goes at the end of the toolbar. */
  readonly children?: ReactNode;
}

type Mode = 'both' | keyof ImagePair;

export function PairViewer({ pair, labels: [first, second], children, ...status }: PairViewerProps) {
  const [mode, setMode] = useState<Mode>('both');
  const labels = { both: 'Side by side', before: first, after: second, difference: 'Difference' };
  const panesOf = (...parts: (keyof ImagePair)[]): Pane[] =>
    pair ? parts.map((part) => ({ label: labels[part], image: pair[part] })) : [];
  const both = panesOf('before', 'after');
  return (
    <>
      <div className="toolbar">
        <Choice
          label="Picture"
          value={mode}
          onChange={setMode}
          options={(Object.keys(labels) as Mode[]).map((value) => ({ value, label: labels[value] }))}
        />
        <div className="toolbar-end">{children}</div>
      </div>
      <ImageViewer panes={mode === 'both' ? both : panesOf(mode)} values={both} {...status}>
        {mode === 'difference' && pair && (
          <div className="legend">
            <span className="swatch" style={{ background: '#ff5252' }} /> differs
            <span className="swatch" style={{ background: '#204888' }} /> differs by rounding (up to 8/255, or 1% of a
            float)
          </div>
        )}
      </ImageViewer>
    </>
  );
}
