import { Fragment, useState } from 'react';
import type { Display } from '../../api/display.ts';
import type { Overdraw } from '../../api/overdraw.ts';
import type { TargetImage } from '../../api/pictures.ts';
import { Choice } from '../common/controls.tsx';
import { formatCount, plural } from '../common/format.ts';
import { Counted } from '../common/notes.tsx';
import { DisplayControls } from '../image/display-controls.tsx';
import { ImageViewer } from '../image/image-viewer.tsx';
import { useDrawAnswer } from '../store/use-answer.ts';

const OVERDRAW = 'Overdraw';

export function RenderTargetPanel() {
  const [chosen, setChosen] = useState('Colour');
  const [displays, setDisplays] = useState<Record<string, Display>>({});
  const display = displays[chosen] ?? {};
  const target = useDrawAnswer('target', chosen === OVERDRAW ? undefined : { attachment: chosen, display });
  const overdraw = useDrawAnswer('overdraw', chosen === OVERDRAW ? {} : undefined);
  const { value, error, pending } = chosen === OVERDRAW ? overdraw : target;

  // The buttons stay through a draw that has no picture, or the user could not choose another view.
  const [attachments, setAttachments] = useState<readonly string[]>(['Colour']);
  if (value && value.attachments.join() !== attachments.join()) setAttachments(value.attachments);

  return (
    <>
      <div className="toolbar">
        <Choice
          label="View"
          value={attachments.includes(chosen) ? chosen : (target.value?.attachment ?? chosen)}
          onChange={setChosen}
          options={[...attachments, OVERDRAW].map((name) => ({ value: name, label: name }))}
        />
        {target.value && (
          <DisplayControls
            image={target.value}
            display={display}
            onChange={(changed) => setDisplays({ ...displays, [chosen]: changed })}
          />
        )}
        {overdraw.value && <OverdrawFactor overdraw={overdraw.value} />}
      </div>
      <ImageViewer
        panes={value ? [{ label: 'Render target', image: value }] : []}
        caption={value ? captionOf(value) : ''}
        {...{ pending, error }}
      >
        {overdraw.value && (
          <div className="legend">
            {overdraw.value.legend.map(({ label, color }) => (
              <Fragment key={label}>
                <span className="swatch" style={{ background: color }} />
                {label}
              </Fragment>
            ))}
          </div>
        )}
      </ImageViewer>
    </>
  );
}

function OverdrawFactor({ overdraw: { factor, fragments, coveredPixels, most } }: { readonly overdraw: Overdraw }) {
  return (
    <div className="toolbar-end" title={`${plural(fragments, 'fragment')} shaded on ${plural(coveredPixels, 'pixel')}`}>
      <strong>{factor.toFixed(2)}×</strong>
      <Counted>per pixel drawn, {formatCount(most)} at most</Counted>
    </div>
  );
}

function captionOf(image: TargetImage | Overdraw): string {
  const size = `${image.width}×${image.height}`;
  if ('factor' in image) return `${size} · fragments shaded so far in ${image.pass}`;
  return `${size} ${image.format}${image.samples > 1 ? ` ${image.samples}× MSAA` : ''} · ${image.resource}`;
}
