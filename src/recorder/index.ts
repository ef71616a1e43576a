// `drawback/recorder`. Importing it starts watching WebGL, so it must come before the app's `getContext`.
import { sharedRecorder, type CaptureOptions } from './recorder.ts';

export type { CaptureOptions };

export interface DownloadOptions extends CaptureOptions {
  /** The default is `capture.drawback`. */
  readonly fileName?: string;
}

type Context = WebGLRenderingContext | WebGL2RenderingContext;

const recorder = sharedRecorder();

/** Records the next frame that the page draws, and gives the bytes of a `.drawback` file. */
export function capture(options?: CaptureOptions): Promise<Uint8Array<ArrayBuffer>> {
  return recorder.capture(options);
}

/** Records the next frame that the page draws, and saves it as a download. */
export async function downloadCapture({
  fileName = 'capture.drawback',
  ...options
}: DownloadOptions = {}): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([await capture(options)], { type: 'application/octet-stream' }));
  link.download = fileName;
  link.click();
  // The browser needs the address until it has started the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Names the pass or the draws that `draw` issues. Markers nest. */
export function marker<T>(gl: Context, name: string, draw: () => T): T {
  pushMarker(gl, name);
  try {
    return draw();
  } finally {
    popMarker(gl);
  }
}

/** `marker` in two halves, for an engine's before and after hooks. */
export function pushMarker(gl: Context, name: string): void {
  recorder.pushMarker(gl, name);
}

export function popMarker(gl: Context): void {
  recorder.popMarker(gl);
}

/** Names a texture, buffer, program, framebuffer or any other WebGL object, at any time before or during a capture. */
export function label(object: object | null | undefined, name: string): void {
  if (object) recorder.label(object, name);
}
