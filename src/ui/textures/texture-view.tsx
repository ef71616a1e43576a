import { useState } from 'react';
import type { SampledTexture } from '../../api/details.ts';
import type { Display } from '../../api/display.ts';
import type { TextureInfo } from '../../api/textures.ts';
import { Select } from '../common/controls.tsx';
import { plural } from '../common/format.ts';
import { Warning } from '../common/notes.tsx';
import { DisplayControls } from '../image/display-controls.tsx';
import { ImageViewer } from '../image/image-viewer.tsx';
import { setLayout } from '../store/layout.ts';
import { selectDraw, useSelection } from '../store/selection.ts';
import { useDrawAnswer } from '../store/use-answer.ts';

const FACES = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

interface Choices {
  readonly level?: number;
  readonly slice?: number;
  readonly flipped?: boolean;
  readonly display?: Display;
}

export function TextureView({ info, binding }: { readonly info: TextureInfo; readonly binding?: SampledTexture }) {
  const [choices, setChoices] = useState<Record<number, Choices>>({});
  const choose = (change: Choices) => setChoices({ ...choices, [info.id]: { ...choices[info.id], ...change } });
  // Cube faces are stored top row first.
  const { level = 0, slice: wanted = 0, flipped = info.kind === 'cube', display = {} } = choices[info.id] ?? {};
  const { slices } = info.levels[level];
  const slice = Math.min(wanted, slices - 1);
  const { value, request, error, pending } = useDrawAnswer('texture', { texture: info.id, level, slice, display });
  const unknown = info.unknown && (request?.draw ?? Infinity) < (info.writtenBy.at(0) ?? Infinity);

  return (
    <>
      <div className="toolbar">
        {info.levels.length > 1 && (
          <Select
            label="Level"
            value={level}
            onChange={(chosen) => choose({ level: chosen })}
            options={info.levels.map(({ width, height }, i) => ({
              value: i,
              label: `Level ${i} · ${width}×${height}`,
            }))}
          />
        )}
        {slices > 1 && (
          <Select
            label={info.kind === 'cube' ? 'Face' : 'Layer'}
            value={slice}
            onChange={(chosen) => choose({ slice: chosen })}
            options={Array.from({ length: slices }, (_, i) => ({
              value: i,
              label: info.kind === 'cube' ? `Face ${FACES[i]}` : `Layer ${i}`,
            }))}
          />
        )}
        <button title="Show row 0 at the top" aria-pressed={flipped} onClick={() => choose({ flipped: !flipped })}>
          Flip
        </button>
        {value && (
          <DisplayControls image={value} display={display} onChange={(changed) => choose({ display: changed })} />
        )}
      </div>
      {binding?.problem && <Warning>Reads as black. {binding.problem}</Warning>}
      {unknown && <Warning>The capture does not hold what it contains before it is written, so it is blank.</Warning>}
      <ImageViewer
        panes={value ? [{ label: 'Texture', image: value }] : []}
        caption={info.description}
        {...{ flipped, pending, error }}
      />
      <div className="row texture-uses">
        <NextUse texture={info.id} verb="Sampled" draws={info.sampledBy} />
        <NextUse texture={info.id} verb="Written" draws={info.writtenBy} />
        <span className="clip dim" title={binding?.sampling}>
          {binding && `Unit ${binding.unit}: ${binding.sampling}`}
        </span>
      </div>
    </>
  );
}

interface NextUseProps {
  readonly texture: number;
  readonly verb: string;
  readonly draws: readonly number[];
}

/** Goes to the next of these draws, and keeps the texture in view. */
function NextUse({ texture, verb, draws }: NextUseProps) {
  const draw = useSelection((selection) => selection.draw);
  if (draws.length === 0) return null;
  const next = draws.find((use) => use > draw) ?? draws[0];
  const text = `${verb} by ${draws.length === 1 ? `draw ${next}` : plural(draws.length, 'draw')}`;
  if (next === draw) return <span>{text}</span>;
  return (
    <button
      className="link"
      title={`Go to draw ${next}`}
      onClick={() => {
        setLayout({ texture, textureScope: 'frame' });
        selectDraw(next);
      }}
    >
      {text}
    </button>
  );
}
