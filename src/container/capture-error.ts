export type CaptureErrorCause = 'cut-short' | 'corrupt' | 'other-kind' | 'newer-version';

/** A file that cannot be opened. The message is written for the user. */
export class CaptureError extends Error {
  override readonly name = 'CaptureError';
  readonly reason: CaptureErrorCause;

  constructor(reason: CaptureErrorCause, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function corrupt(detail: string): CaptureError {
  return new CaptureError('corrupt', `The capture is corrupt: ${detail}. Copy or record it again.`);
}
