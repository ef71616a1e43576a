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
import { pictureOf, readAttachment, showPair, type ImagePair, type Picture } from './pictures.ts';
import type { FrameRequest } from './positions.ts';
import type { Replayer } from './replayer.ts';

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
  /** `before` and `after` ignore alpha. `final` is `after` as `Session.picture` would give it. */
  readonly pictures: ImagePair & { readonly final: Picture };
}

/** A capture, as recorded or after some steps, with one frame replayed to its end. */
interface Stage {
  readonly capture: Capture;
  readonly counts: WorkCounts;
  readonly result: FrameResult;
  readonly pixels: Pixels;
  /** Of the step that led here. */
  readonly report?: WhatIfStepReport;
}

/** Keeps the stages of the last stack, so that adding or changing a step replays only from that step on. */
export class WhatIfRunner {
  private readonly stages: { readonly key: string; readonly stage: Promise<Stage> }[] = [];

  constructor(
    private readonly capture: Capture,
    private readonly replayer: Replayer,
  ) {}

  async run(frame: number, requested: WhatIfRequest['steps']): Promise<WhatIfReport> {
    let stages: Stage[];
    try {
      const steps = requested.map((step) => (typeof step === 'string' ? parseWhatIf(step) : step));
      const pending = [this.keep(0, frame, () => this.replay(this.capture, frame))];
      steps.forEach((step, i) => {
        pending.push(this.keep(i + 1, step, async () => this.apply(step, await pending[i], frame)));
      });
      stages = await Promise.all(pending);
    } catch (error) {
      throw error instanceof WhatIfError ? new RequestError(error.message, { cause: error }) : error;
    }
    const [first, last] = [stages[0], stages[stages.length - 1]];
    const verdicts = comparePixels(first.pixels, last.pixels);
    const changed = last.capture.frames[frame];
    const final = pictureOf(last.pixels, finalAttachment(changed), changed);
    return {
      frame,
      baseline: first.counts,
      steps: stages.flatMap(({ report }) => report ?? []),
      differingPixels: countAtLeast(verdicts, CLOSE),
      pictures: { ...showPair(first.pixels, last.pixels, verdicts), final },
    };
  }

  /** The stage at a depth in the stack. One with another cause than before ends all that followed it. */
  private keep(depth: number, cause: WhatIfStep | number, make: () => Promise<Stage>): Promise<Stage> {
    const key = JSON.stringify(cause);
    if (this.stages.at(depth)?.key !== key) this.stages.splice(depth, Infinity, { key, stage: make() });
    return this.stages[depth].stage;
  }

  private async apply(step: WhatIfStep, before: Stage, frame: number): Promise<Stage> {
    const input = { capture: before.capture, frame, result: () => Promise.resolve(before.result) };
    const { capture, comment } = await applyWhatIf(step, input);
    const after = capture === before.capture ? before : await this.replay(capture, frame);
    const report = {
      name: step.name,
      comment,
      before: before.counts,
      after: after.counts,
      differingPixels: countAtLeast(comparePixels(before.pixels, after.pixels), CLOSE),
      problems: after.result.problems,
    };
    return { ...after, report };
  }

  private replay(capture: Capture, frame: number): Promise<Stage> {
    return this.replayer.run((replay, signal) => runFrame(replay, capture, frame, signal), capture);
  }
}

async function runFrame(replay: Replay, capture: Capture, frame: number, signal: AbortSignal): Promise<Stage> {
  const { draws } = capture.frames[frame];
  await replay.seek({ frame, draw: draws.length - 1 }, signal);
  const pixels = readAttachment(replay, finalAttachment(capture.frames[frame]));
  const result = await replay.result(frame, signal);
  const { vertices, triangles, fragments, fragmentsShaded } = sumCounters(result).total;
  const { count: commands, bytes: commandBytes } = totalCommands(draws);
  const running = draws.filter(({ operation, skipped }) => operation.kind === 'draw' && skipped === undefined).length;
  const counts = { commands, commandBytes, draws: running, vertices, triangles, fragments, fragmentsShaded };
  return { capture, counts, result, pixels };
}
