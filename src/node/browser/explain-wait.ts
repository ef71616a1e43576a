import type { FrameStatus } from './recorded-page.ts';

/** Why waiting for a page came to nothing, and what to do. The first status is that of the frame that drew most. */
export function explainWait(statuses: readonly FrameStatus[], seconds: number, until: string | undefined): string {
  const [busiest] = statuses;
  if (!busiest || busiest.phase === 'saving')
    return `The page was still busy after ${seconds} s. If it is only slow, raise --timeout.`;
  // A condition about the page is bound to throw in a worker.
  const { error } = (busiest.error && statuses.find(({ isWorker }) => !isWorker)) || busiest;
  const thrown = error ? ` It threw ${error}.` : '';
  const neverTrue = (flag: string) =>
    `${flag} was not true within ${seconds} s.${thrown} Correct it, or raise --timeout.`;
  if (busiest.draws === 0) return explainNoDraws(statuses, seconds);
  if (busiest.phase === 'waiting') return neverTrue('--when');
  if (busiest.phase === 'idle')
    return `The page was still loading after ${seconds} s. Raise --timeout, or give --when.`;
  if (busiest.recordedDraws === 0) {
    return 'The page drew nothing after recording had started. If it draws only while loading, use --from-start.';
  }
  if (until !== undefined) return neverTrue('--until');
  return `Only ${busiest.recordedFrames} frames were recorded in ${seconds} s. Lower --frames, or raise --timeout.`;
}

function explainNoDraws(statuses: readonly FrameStatus[], seconds: number): string {
  if (statuses.some(({ usesWebGpu }) => usesWebGpu)) {
    return 'The page uses WebGPU, and Drawback records only WebGL. Switch the app to its WebGL renderer.';
  }
  const hasContext = statuses.some(({ contexts }) => contexts > 0);
  return (
    `The page never drew: it ${hasContext ? 'made a WebGL context and left it unused' : 'made no WebGL context'} ` +
    `in ${seconds} s. If it waits for a click, run without --headless and click; if it is only slow, raise --timeout.`
  );
}
