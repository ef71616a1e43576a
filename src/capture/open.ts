import { readCaptureFile } from '../container/read.ts';
import type { Capture } from '../frame/frame.ts';
import { readWebGl } from './webgl/read-webgl.ts';

/** The share of the time that goes on checking and decoding the container. */
const CONTAINER_SHARE = 0.2;

/** Opens a capture, which is known by its first bytes and not by its name. Throws a `CaptureError` for a bad file. */
export function openCapture(bytes: Uint8Array, onProgress?: (fraction: number) => void): Capture {
  const file = readCaptureFile(bytes);
  const capture = readWebGl(file, (fraction) => onProgress?.(CONTAINER_SHARE + fraction * (1 - CONTAINER_SHARE)));
  onProgress?.(1);
  return capture;
}
