import type { Capture } from '../frame/frame.ts';
import type { Position } from '../replay/replay.ts';
import { checkIndex } from './errors.ts';

export interface FrameRequest {
  /** From 0. The last frame if left out. */
  readonly frame?: number;
}

export interface DrawRequest extends FrameRequest {
  /** An index in the frame's draw contexts, from 0. The end of the frame if left out. */
  readonly draw?: number;
}

export function resolveFrame(capture: Capture, { frame = capture.frames.length - 1 }: FrameRequest): number {
  return checkIndex(frame, capture.frames.length, 'frame', 'this capture');
}

export function resolvePosition(capture: Capture, request: DrawRequest): Position {
  const frame = resolveFrame(capture, request);
  const count = capture.frames[frame].draws.length;
  return { frame, draw: checkIndex(request.draw ?? Math.max(0, count - 1), count, 'draw', `frame ${frame}`) };
}
