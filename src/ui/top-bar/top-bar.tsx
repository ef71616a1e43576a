import './top-bar.css';
import { Choice, Select } from '../common/controls.tsx';
import { plural } from '../common/format.ts';
import logo from '../common/logo.svg';
import { OpenButton } from '../opening/open-button.tsx';
import { chooseFrame, useCapture } from '../store/capture.ts';
import { setLayout, useLayout } from '../store/layout.ts';

export function TopBar() {
  const name = useCapture('name');
  const { devices, frames } = useCapture('info');
  const outline = useCapture('outline');
  const workspace = useLayout((layout) => layout.workspace);
  const renderers = [...new Set(devices.map(({ renderer }) => renderer))].join(', ');
  return (
    <header className="top-bar">
      <div>
        <h1>
          <img src={logo} alt="" width={18} height={18} />
          Drawback
        </h1>
        <span className="clip" title={name}>
          {name}
        </span>
        <span className="dim">{[...new Set(devices.map(({ api }) => api))].join(', ')}</span>
        {frames.length > 1 && (
          <Select
            label="Frame"
            value={outline.index}
            onChange={(frame) => void chooseFrame(frame)}
            options={frames.map(({ index, draws }) => ({
              value: index,
              label: `Frame ${index} · ${plural(draws, 'draw')}`,
            }))}
          />
        )}
      </div>
      <Choice
        label="Workspace"
        value={workspace}
        onChange={(chosen) => setLayout({ workspace: chosen })}
        options={[
          { value: 'debug', label: 'Debug' },
          { value: 'whatIf', label: 'What-if' },
        ]}
      />
      <div>
        <span className="dim clip renderer" title={renderers}>
          Recorded on {renderers}
        </span>
        <OpenButton>Open…</OpenButton>
      </div>
    </header>
  );
}
