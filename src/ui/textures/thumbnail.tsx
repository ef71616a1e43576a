import './textures.css';
import { PictureCanvas } from '../image/picture-canvas.tsx';
import { useDrawAnswer } from '../store/use-answer.ts';

export function Thumbnail({ texture }: { readonly texture: number | undefined }) {
  const { value } = useDrawAnswer('thumbnail', texture === undefined ? undefined : { texture });
  const imageRendering = value && value.width < 48 ? 'pixelated' : undefined;
  return (
    <span className="thumbnail">
      {value && <PictureCanvas picture={value} style={{ imageRendering }} aria-hidden />}
    </span>
  );
}
