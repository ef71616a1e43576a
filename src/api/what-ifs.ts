import { CLOSE, comparePixels, countAtLeast } from '../analysis/compare-pixels.ts';
import type { Pixels } from '../formats/pixel-formats.ts';
import { totalCommands } from '../frame/commands.ts';
import type { Capture } from '../frame/frame.ts';
import type { FrameResult, Replay, ReplayProblem } from '../replay/replay.ts';
import { applyWhatIf, parseWhatIf, type WhatIfStep } from '../whatif/catalogue.ts';
import { WhatIfError } from '../whatif/what-if.ts';
import { finalAttachment } from './attachments.ts';
import { sumCounters } from './counters.ts';
import { RequestError } from './errors.ts';
import { readAttachment, showPair, type ImagePair } from './pictures.ts';
import type { FrameRequest } from './positions.ts';

export { listWhatIfs } from '../whatif/catalogue.ts';

export interface WhatIfRequest extends FrameRequest {
  /** Applied in order. Text is read as on the command line: `NAME` or `NAME:PARAMETER=VALUE`. */
  readonly steps: readonly (WhatIfStep | string)[];
}

/** All counted. */
export interface WorkCounts {
  readonly commands: number;
  readonly commandBytes: number;
  readonly draws: number;
  readonly vertices: number;
  readonly triangles: number;
  readonly fragments: number;
  readonly fragmentsShaded: number;
}

export interface WhatIfStepReport {
  readonly name: string;
  readonly comment: string;
  readonly before: WorkCounts;
  readonly after: WorkCounts;
  /** Pixels of the final picture that this step changed at all. */
  readonly differingPixels: number;
  readonly problems: readonly ReplayProblem[];
}

export interface WhatIfReport {
  readonly frame: number;
  readonly baseline: WorkCounts;
  readonly steps: readonly WhatIfStepReport[];
  /** These two compare the frame as recorded with the frame after the last step. */
  readonly differingPixels: number;
  readonly pictures: ImagePair;
}

/** A frame replayed to its end. */
export interface Outcome {
  readonly counts: WorkCounts;
  readonly result: FrameResult;
  readonly pixels: Pixels;
}

export async function runFrame(replay: Replay, capture: Capture, frame: number, signal: AbortSignal): Promise<Outcome> {
  const { draws } = capture.frames[frame];
  await replay.seek({ frame, draw: draws.length - 1 }, signal);
  const pixels = readAttachment(replay, finalAttachment(capture.frames[frame]));
  const result = await replay.result(frame, signal);
  const { vertices, triangles, fragments, fragmentsShaded } = sumCounters(result).total;
  const { count: commands, bytes: commandBytes } = totalCommands(draws);
  const running = draws.filter(({ operation, skipped }) => operation.kind === 'draw' && skipped === undefined).length;
  const counts = { commands, commandBytes, draws: running, vertices, triangles, fragments, fragmentsShaded };
  return { counts, result, pixels };
}

/** `run` replays the frame of the capture that it is given. */
export async function tryWhatIfs(
  original: Capture,
  frame: number,
  requested: WhatIfRequest['steps'],
  run: (capture: Capture) => Promise<Outcome>,
): Promise<WhatIfReport> {
  try {
    const parsed = requested.map((step) => (typeof step === 'string' ? parseWhatIf(step) : step));
    return await applyInOrder(original, frame, parsed, run);
  } catch (error) {
    throw error instanceof WhatIfError ? new RequestError(error.message, { cause: error }) : error;
  }
}

async function applyInOrder(
  original: Capture,
  frame: number,
  requested: readonly WhatIfStep[],
  run: (capture: Capture) => Promise<Outcome>,
): Promise<WhatIfReport> {
  const baseline = await run(original);
  const steps: WhatIfStepReport[] = [];
  let [capture, before] = [original, baseline];
  for (const step of requested) {
    const { result } = before;
    const changed = await applyWhatIf(step, { capture, frame, result: () => Promise.resolve(result) });
    const after = changed.capture === capture ? before : await run(changed.capture);
    steps.push({
      name: step.name,
      comment: changed.comment,
      before: before.counts,
      after: after.counts,
      differingPixels: countAtLeast(comparePixels(before.pixels, after.pixels), CLOSE),
      problems: after.result.problems,
    });
    [capture, before] = [changed.capture, after];
  }
  const verdicts = comparePixels(baseline.pixels, before.pixels);
  return {
    frame,
    baseline: baseline.counts,
    steps,
    differingPixels: countAtLeast(verdicts, CLOSE),
    pictures: showPair(baseline.pixels, before.pixels, verdicts),
  };
}
