import { useLayoutEffect, useRef, type ComponentProps } from 'react';
import type { Picture } from '../../api/display.ts';

export function PictureCanvas({ picture, ...rest }: ComponentProps<'canvas'> & { readonly picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { width, height, rgba } = picture;
    if (width * height === 0) return;
    const data = new Uint8ClampedArray(rgba.buffer as ArrayBuffer, rgba.byteOffset, rgba.length);
    canvas.current?.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
  }, [picture]);
  return <canvas ref={canvas} role="img" width={picture.width} height={picture.height} {...rest} />;
}
