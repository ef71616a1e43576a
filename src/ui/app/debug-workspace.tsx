import { Tabs } from '../common/controls.tsx';
import { Empty } from '../common/notes.tsx';
import { Split } from '../common/split.tsx';
import { CountersPanel } from '../counters/counters-panel.tsx';
import { DrawDetailsPanel } from '../draw-details/draw-details-panel.tsx';
import { DrawListPanel } from '../draw-list/draw-list-panel.tsx';
import { FrameStrip } from '../frame-strip/frame-strip.tsx';
import { GeometryPanel } from '../geometry/geometry-panel.tsx';
import { MatchPanel } from '../match/match-panel.tsx';
import { ProblemsPanel } from '../problems/problems-panel.tsx';
import { useProblems } from '../problems/use-problems.ts';
import { RenderTargetPanel } from '../render-target/render-target-panel.tsx';
import { StatePanel } from '../state/state-panel.tsx';
import { useCapture } from '../store/capture.ts';
import { setLayout, useLayout } from '../store/layout.ts';
import { useSelection } from '../store/selection.ts';
import { TexturesPanel } from '../textures/textures-panel.tsx';
import { useSteppingKeys } from './use-stepping-keys.ts';

export function DebugWorkspace() {
  const outline = useCapture('outline');
  useSteppingKeys(outline);
  if (outline.contexts === 0) return <Empty>Nothing was drawn in frame {outline.index}.</Empty>;
  const centre = (
    <Split
      id="centre"
      orientation="vertical"
      parts={[
        { min: 200, content: <CentreTabs /> },
        { size: '27%', min: 31, content: <CountersPanel /> },
      ]}
    />
  );
  return (
    <>
      <FrameStrip />
      <Split
        id="debug"
        orientation="horizontal"
        parts={[
          { size: '24%', min: 220, content: <LeftTabs /> },
          { min: 380, content: centre },
          { size: '23%', min: 220, content: <RightTabs /> },
        ]}
      />
    </>
  );
}

function LeftTabs() {
  const tab = useLayout((layout) => layout.left);
  const frame = useCapture('outline').index;
  const { length } = useProblems();
  const problems = <>Problems {length > 0 && <span className="warn">{length}</span>}</>;
  return (
    <Tabs
      label="Frame"
      value={tab}
      onChange={(left) => setLayout({ left })}
      options={[
        { value: 'draws', label: 'Draw contexts', content: <DrawListPanel key={frame} /> },
        { value: 'problems', label: problems, content: <ProblemsPanel /> },
      ]}
    />
  );
}

function CentreTabs() {
  const tab = useLayout((layout) => layout.centre);
  return (
    <Tabs
      label="Resources"
      value={tab}
      onChange={(centre) => setLayout({ centre })}
      options={[
        { value: 'target', label: 'Render target', content: <RenderTargetPanel /> },
        { value: 'textures', label: 'Textures', content: <TexturesPanel /> },
        { value: 'geometry', label: 'Geometry', content: <GeometryPanel /> },
        { value: 'match', label: 'Recorded picture', content: <MatchPanel /> },
      ]}
    />
  );
}

function RightTabs() {
  const tab = useLayout((layout) => layout.right);
  const draw = useSelection((selection) => selection.shownDraw);
  return (
    <Tabs
      label="Selected draw"
      value={tab}
      onChange={(right) => setLayout({ right })}
      options={[
        { value: 'draw', label: `Draw ${draw}`, content: <DrawDetailsPanel /> },
        { value: 'state', label: 'State', content: <StatePanel uniforms={false} /> },
        { value: 'uniforms', label: 'Uniforms', content: <StatePanel uniforms /> },
      ]}
    />
  );
}
