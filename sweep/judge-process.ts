import { fork, type ChildProcess } from 'node:child_process';
import { TimeoutError, withDeadline } from './deadline.ts';
import type { Case, Verdict } from './judge.ts';

/** Runs judge.ts, keeps it from page to page, and starts it again after a crash or a hang. */
export class JudgeProcess {
  private child: ChildProcess | undefined;

  async judge(asked: Case, seconds: number): Promise<Verdict> {
    if (!this.child?.connected) this.child = fork(new URL('judge.ts', import.meta.url));
    const { child } = this;
    const answer = new Promise<Verdict>((resolve, reject) => {
      child.once('message', resolve).once('error', reject);
      child.once('exit', (code, signal) => reject(new Error(`The replay crashed (${signal ?? `exit code ${code}`}).`)));
      child.send(asked);
    });
    try {
      const verdict = await withDeadline(answer, seconds, 'The replay');
      child.removeAllListeners('error').removeAllListeners('exit');
      return verdict;
    } catch (error) {
      this.close();
      return { outcome: error instanceof TimeoutError ? 'timed out' : 'replay problem', notes: [String(error)] };
    }
  }

  close(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
