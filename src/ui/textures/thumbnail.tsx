import './textures.css';
import { PictureCanvas } from '../image/picture-canvas.tsx';
import { useDrawAnswer } from '../store/use-answer.ts';

export function Thumbnail({ texture }: { readonly texture: number | undefined }) {
  const { value } = useDrawAnswer('thumbnail', texture === undefined ? undefined : { texture });
  return <span className="thumbnail">{value && <PictureCanvas picture={value} aria-hidden />}</span>;
}
