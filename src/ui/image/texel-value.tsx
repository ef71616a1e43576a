import { Fragment } from 'react';
import type { Picture, Texels } from '../../api/display.ts';
import { formatExact } from '../common/format.ts';
import type { Point } from './view.ts';

interface TexelValueProps {
  readonly label: string | undefined;
  readonly image: Picture & { readonly texels?: Texels };
  /** From the top left, as shown. */
  readonly pixel: Point;
  readonly flipped: boolean;
}

export function TexelValue({ label, image: { width, height, rgba, texels }, pixel, flipped }: TexelValueProps) {
  if (!texels) return null;
  const fromBottom = flipped ? pixel.y : height - 1 - pixel.y;
  const start = (fromBottom * width + pixel.x) * texels.perPixel;
  const shown = ((height - 1 - fromBottom) * width + pixel.x) * 4;
  return (
    <span className="texel">
      {label && <span className="dim">{label} </span>}
      <span className="swatch" style={{ background: `rgb(${rgba.subarray(shown, shown + 3).join()})` }} />
      {texels.channels.map(({ name, index }) => (
        <Fragment key={name}>
          <span className="dim">{name}</span>&nbsp;{formatExact(texels.values[start + index])}{' '}
        </Fragment>
      ))}
    </span>
  );
}
