import { Activity } from 'react';
import { DropTarget } from '../opening/drop-target.tsx';
import { OpeningStatus } from '../opening/opening-status.tsx';
import { StartScreen } from '../start-screen/start-screen.tsx';
import { StatusBar } from '../status-bar/status-bar.tsx';
import { useCaptureStore } from '../store/capture.ts';
import { useLayout } from '../store/layout.ts';
import { TopBar } from '../top-bar/top-bar.tsx';
import { WhatIfWorkspace } from '../what-if/what-if-workspace.tsx';
import { DebugWorkspace } from './debug-workspace.tsx';

export function App() {
  const id = useCaptureStore(({ capture }) => capture?.id);
  return (
    <DropTarget>
      {id === undefined ? <StartScreen /> : <CaptureScreen key={id} />}
      <OpeningStatus />
    </DropTarget>
  );
}

function CaptureScreen() {
  const workspace = useLayout((layout) => layout.workspace);
  return (
    <>
      <TopBar />
      <main className="panel">
        <Activity mode={workspace === 'debug' ? 'visible' : 'hidden'}>
          <DebugWorkspace />
        </Activity>
        {workspace === 'whatIf' && <WhatIfWorkspace />}
      </main>
      <StatusBar />
    </>
  );
}
