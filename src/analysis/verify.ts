import { blankPixels } from '../formats/pixel-codec.ts';
import { PIXEL_FORMATS, type Pixels } from '../formats/pixel-formats.ts';
import type { Capture } from '../frame/frame.ts';
import type { ReadImage } from '../frame/operations.ts';
import type { Rect } from '../frame/state.ts';
import type { Position, Replay, ReplayProblem } from '../replay/replay.ts';
import { computedSpans, sortByOrigin, type Span } from './buffer-origins.ts';
import { DIFFERENT, comparePixels, countAtLeast, ruleFor } from './compare-pixels.ts';

export const DEFAULT_TOLERANCE_PERCENT = 1;

export interface Check extends Position {
  readonly what: string;
  readonly kind: 'picture' | 'readback';
  /** Of its pixels. In a buffer, of the kind of data that matches worst. */
  readonly differingPercent: number;
  readonly allowedPercent: number;
  readonly ok: boolean;
}

export interface Verification {
  /** False when there was nothing to check. */
  readonly ok: boolean;
  readonly checks: readonly Check[];
  readonly problems: readonly (ReplayProblem & { readonly frame: number })[];
}

/** Lends the replay for one piece of work. Between two pieces, others may move it. */
export type WithReplay = <T>(work: (replay: Replay, signal?: AbortSignal) => Promise<T>) => Promise<T>;

export interface VerifyOptions {
  /** Every frame if left out. */
  readonly frame?: number;
  /** The share of pixels that may differ in colour and float data. Integers must always be the same. */
  readonly tolerancePercent?: number;
}

/** Something that the recording GPU produced, and the way to get the same from a replay. */
interface Evidence {
  readonly kind: Check['kind'];
  readonly title: string;
  read(replay: Replay): Pair;
}

interface Pair {
  readonly recorded: Pixels;
  readonly replayed: Pixels;
}

/** Compares a replay with every picture and readback that the capture stores. */
export async function verify(
  capture: Capture,
  withReplay: WithReplay,
  { frame: only, tolerancePercent = DEFAULT_TOLERANCE_PERCENT }: VerifyOptions = {},
): Promise<Verification> {
  const checks: Check[] = [];
  const problems: Verification['problems'][number][] = [];
  for (const frame of only === undefined ? capture.frames.keys() : [only]) {
    for (const draw of capture.frames[frame].draws.keys()) {
      const evidence = evidenceOf(capture, { frame, draw });
      if (!evidence) continue;
      const { recorded, replayed } = await withReplay(async (replay, signal) => {
        await replay.seek({ frame, draw }, signal);
        return evidence.read(replay);
      });
      const verdicts = comparePixels(recorded, replayed);
      if (verdicts.length === 0) continue;
      const differingPercent = (100 * countAtLeast(verdicts, DIFFERENT)) / verdicts.length;
      const allowedPercent = ruleFor(recorded.format) === 'exact' ? 0 : tolerancePercent;
      const what = `Frame ${frame}, draw ${draw}: ${evidence.title}`;
      const ok = differingPercent <= allowedPercent;
      checks.push({ what, kind: evidence.kind, frame, draw, differingPercent, allowedPercent, ok });
    }
    const result = await withReplay((replay, signal) => replay.result(frame, signal));
    problems.push(...result.problems.map((problem) => ({ frame, ...problem })));
  }
  return { ok: checks.length > 0 && checks.every((check) => check.ok), checks, problems };
}

/** Undefined for a context that stores nothing to check. */
export function evidenceOf(capture: Capture, { frame, draw }: Position): Evidence | undefined {
  const context = capture.frames[frame].draws[draw];
  const { operation, skipped } = context;
  if (skipped !== undefined || !('recorded' in operation)) return undefined;
  if (operation.kind === 'readBuffer') {
    const { source, recorded } = operation;
    return (
      recorded && {
        kind: 'readback',
        title: `readback of ${source.storage.owner.name}`,
        read: (replay) => worstPart(recorded(), replay.readBuffer(source), computedSpans(capture, context)),
      }
    );
  }
  const { recorded } = operation;
  if (!recorded) return undefined;
  if (operation.kind === 'readImage') {
    const title = `readback of ${operation.source.image.storage.owner.name}`;
    return { kind: 'readback', title, read: (replay) => readRectangle(operation, recorded(), replay) };
  }
  const { image } = operation;
  return {
    kind: 'picture',
    title: `picture of ${image.storage.owner.name}`,
    read: (replay) => ({ recorded: recorded(), replayed: replay.readSurface({ image, layer: 0 }, 'color') }),
  };
}

/** A buffer may hold several kinds of data, each with its own rule. One wrong integer is worse than all else. */
function worstPart(recorded: Uint8Array, replayed: Uint8Array, spans: readonly Span[]): Pair {
  const others = sortByOrigin(replayed, spans);
  const parts = sortByOrigin(recorded, spans).map((pixels, i) => {
    const differing = countAtLeast(comparePixels(pixels, others[i]), DIFFERENT);
    const share = ruleFor(pixels.format) === 'exact' && differing > 0 ? Infinity : differing / pixels.width;
    return { recorded: pixels, replayed: others[i], share: pixels.width > 0 ? share : -1 };
  });
  return parts.reduce((worst, part) => (part.share > worst.share ? part : worst));
}

/** Only the part of the rectangle that lies on the image was read. */
function readRectangle({ source, rect }: ReadImage, recorded: Pixels, replay: Replay) {
  const x = Math.max(rect.x, 0);
  const y = Math.max(rect.y, 0);
  const width = Math.max(0, Math.min(rect.x + rect.width, source.image.width) - x);
  const height = Math.max(0, Math.min(rect.y + rect.height, source.image.height) - y);
  return {
    recorded: crop(recorded, { x: x - rect.x, y: y - rect.y, width, height }),
    replayed: crop(replay.readSurface(source, 'color'), { x, y, width, height }),
  };
}

function crop(pixels: Pixels, { x, y, width, height }: Rect): Pixels {
  const size = PIXEL_FORMATS[pixels.format].bytes;
  const cropped = blankPixels(pixels.format, width, height);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * pixels.width + x) * size;
    cropped.bytes.set(pixels.bytes.subarray(start, start + width * size), row * width * size);
  }
  return cropped;
}
