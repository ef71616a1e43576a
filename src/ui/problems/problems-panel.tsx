import './problems.css';
import { clsx } from 'clsx';
import { Empty } from '../common/notes.tsx';
import { VirtualList } from '../common/virtual-list.tsx';
import { useCapture } from '../store/capture.ts';
import { selectDraw, useSelection } from '../store/selection.ts';
import { useProblems } from './use-problems.ts';

const HEIGHT = 86;
const HEADINGS = { Replay: 'Not replayed faithfully', Dropped: 'Dropped', Recording: 'About the recording' };

export function ProblemsPanel() {
  const problems = useProblems();
  const replayed = useCapture('counters') !== undefined;
  const selected = useSelection((selection) => selection.draw);
  if (problems.length === 0) {
    return <Empty>{replayed ? 'No call was dropped, and the replay met nothing it cannot do.' : 'None so far.'}</Empty>;
  }
  return (
    <VirtualList label="Problems" count={problems.length} rowHeight={HEIGHT}>
      {(rows) =>
        rows.map((row) => {
          const { kind, draw, message } = problems[row];
          return (
            <div key={row} className={clsx('problem', draw === selected && 'selected')} style={{ height: HEIGHT }}>
              <h3 className={kind === 'Replay' ? 'bad' : 'warn'}>
                {HEADINGS[kind]}
                {draw !== undefined && (
                  <button className="link" onClick={() => selectDraw(draw)}>
                    Draw {draw}
                  </button>
                )}
              </h3>
              <p title={message}>{message}</p>
            </div>
          );
        })
      }
    </VirtualList>
  );
}
