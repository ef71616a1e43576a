import './status-bar.css';
import type { Verification } from '../../analysis/verify.ts';
import { formatPercent, plural } from '../common/format.ts';
import { Busy } from '../common/notes.tsx';
import { useCapture } from '../store/capture.ts';
import { setLayout } from '../store/layout.ts';

export function StatusBar() {
  const { threads } = useCapture('client');
  const { draws, commands, redundantCommands } = useCapture('outline');
  return (
    <footer className="status-bar">
      <MatchStatus />
      <span className="provenance">
        {plural(draws, 'draw')}, {plural(commands, 'call')} ({redundantCommands.toLocaleString('en')} redundant) ·
        counted
      </span>
      <span className="dim" title={crossOriginIsolated ? undefined : 'More need a cross-origin isolated page.'}>
        Replay on {plural(threads, 'thread')}
      </span>
    </footer>
  );
}

function MatchStatus() {
  const verification = useCapture('verification');
  const error = useCapture('replayError');
  if (error) return <span className="bad clip">The replay failed: {error}</span>;
  if (!verification) return <Busy>Checking the replay against the recording…</Busy>;
  if (verification.checks.length === 0)
    return <span className="warn">Nothing recorded to check the replay against</span>;
  return (
    <button
      className={`link ${toneOf(verification)}`}
      title="Compare the recording with the replay"
      onClick={() => setLayout({ workspace: 'debug', centre: 'match' })}
    >
      <span className="status-dot" />
      {describe(verification)}
      {verification.problems.length > 0 && `, with ${plural(verification.problems.length, 'problem')}`}
    </button>
  );
}

function toneOf({ ok, problems }: Verification): string {
  if (!ok) return 'bad';
  return problems.length > 0 ? 'warn' : 'good';
}

function describe({ ok, checks }: Verification): string {
  const [worst] = checks.filter((check) => check.ok === ok).toSorted((a, b) => b.differingPercent - a.differingPercent);
  const subject = worst.kind === 'picture' ? 'the recorded picture' : 'a recorded readback';
  if (ok) return `Replay matches ${subject} (${formatPercent(100 - worst.differingPercent)}, counted)`;
  return `Replay differs from ${subject} (${formatPercent(worst.differingPercent)} of it, counted)`;
}
