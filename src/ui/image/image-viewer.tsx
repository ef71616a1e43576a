import './image.css';
import { useState, type ReactNode } from 'react';
import type { Picture, Texels } from '../../api/display.ts';
import { Choice } from '../common/controls.tsx';
import { Busy, Empty } from '../common/notes.tsx';
import { ImagePane } from './image-pane.tsx';
import { TexelValue } from './texel-value.tsx';
import type { Point, View } from './view.ts';

export interface Pane {
  readonly label: string;
  readonly image: Picture & { readonly texels?: Texels };
}

interface ImageViewerProps {
  /** Shown side by side, with one zoom. */
  readonly panes: readonly Pane[];
  /** Whose values to give for the pixel under the cursor, if not those of the panes. */
  readonly values?: readonly Pane[];
  readonly caption: string;
  readonly flipped?: boolean;
  readonly pending: boolean;
  readonly error?: string;
  /** Lies over the picture. */
  readonly children?: ReactNode;
}

export function ImageViewer(props: ImageViewerProps) {
  const { panes, values = panes, caption, flipped = false, pending, error } = props;
  const { width = 0, height = 0 } = panes.at(0)?.image ?? {};
  // Stepping passes through targets of other sizes; each size keeps its own zoom and pin.
  const [places, setPlaces] = useState<Record<string, { view?: View; pinned?: Point }>>({});
  const sizeKey = `${width}×${height}`;
  const { view, pinned } = places[sizeKey] ?? {};
  const place = (change: (typeof places)[string]) => setPlaces({ ...places, [sizeKey]: { view, pinned, ...change } });
  const [hovered, setHovered] = useState<Point>();
  const pixel = hovered && hovered.x < width && hovered.y < height ? hovered : pinned;

  function zoomTo(choice: 'fit' | 'actual') {
    const centre = pinned ?? view?.centre ?? { x: width / 2, y: height / 2 };
    place({ view: choice === 'fit' ? undefined : { scale: 1, centre } });
  }

  return (
    <div className="panel" aria-busy={pending}>
      <div className="image-area">
        {error !== undefined && <Empty>{error}</Empty>}
        {panes.map(({ label, image }, i) => (
          <figure key={i}>
            <ImagePane
              {...{ label, flipped, view, pinned }}
              picture={image}
              onView={(changed) => place({ view: changed })}
              onHover={setHovered}
              onPin={(at) => place({ pinned: at?.x === pinned?.x && at?.y === pinned?.y ? undefined : at })}
            />
            {panes.length > 1 && <figcaption>{label}</figcaption>}
          </figure>
        ))}
        {props.children}
        {pending && <Busy>Replaying…</Busy>}
      </div>
      <div className="image-footer mono">
        <span className="clip grow dim" title={caption}>
          {caption}
        </span>
        {pixel && (
          <output aria-label="Pixel value">
            <span className="dim">
              x {pixel.x} y {pixel.y}
            </span>{' '}
            {values.map(({ label, image }) => (
              <TexelValue key={label} {...{ image, pixel, flipped }} label={values.length > 1 ? label : undefined} />
            ))}
          </output>
        )}
        {panes.length > 0 && (
          <Choice
            joined
            label="Zoom"
            value={view ? (view.scale === 1 ? 'actual' : undefined) : 'fit'}
            onChange={zoomTo}
            options={[
              { value: 'fit', label: 'Fit' },
              {
                value: 'actual',
                label: '1:1',
                title: 'Actual size. Scroll to zoom, drag to pan, click to pin a pixel.',
              },
            ]}
          />
        )}
      </div>
    </div>
  );
}
