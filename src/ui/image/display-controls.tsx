import type { Display, Image } from '../../api/display.ts';
import { Field, Select } from '../common/controls.tsx';

interface DisplayControlsProps {
  readonly image: Image;
  readonly display: Display;
  readonly onChange: (display: Display) => void;
}

/** Channels, black and white points, and the sRGB curve. */
export function DisplayControls({
  image: { texels, range, automatic, gamma },
  display,
  onChange,
}: DisplayControlsProps) {
  const present = texels.channels.map(({ index }) => 'rgba'[index] as 'r' | 'g' | 'b' | 'a');
  const choices = ['rgb' as const, ...(present.includes('a') ? ['rgba' as const] : []), ...present];

  function setPoint(end: 0 | 1, text: string) {
    const value = Number(text.replace(',', '.'));
    if (text.trim() === '' || !Number.isFinite(value)) return;
    onChange({ ...display, range: end === 0 ? [value, range[1]] : [range[0], value] });
  }

  return (
    <div className="toolbar-end">
      {present.length > 1 && (
        <Select
          label="Channels"
          value={display.channels ?? 'rgb'}
          onChange={(channels) => onChange({ ...display, channels })}
          options={choices.map((value) => ({ value, label: value.toUpperCase() }))}
        />
      )}
      {(['Black point', 'White point'] as const).map((label, end) => (
        <Field
          key={label}
          className="range-end mono"
          label={label}
          value={String(Number(range[end].toPrecision(5)))}
          onCommit={(text) => setPoint(end as 0 | 1, text)}
        />
      ))}
      <button
        title="Stretch the range to the values in the image"
        aria-pressed={automatic}
        onClick={() => onChange({ ...display, range: automatic ? [0, 1] : 'auto' })}
      >
        Auto
      </button>
      <button
        title="Show linear values through the sRGB curve"
        aria-pressed={gamma}
        onClick={() => onChange({ ...display, gamma: !gamma })}
      >
        sRGB
      </button>
    </div>
  );
}
