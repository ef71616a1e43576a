import type { Capture } from '../frame/frame.ts';
import type { FrameResult } from '../replay/replay.ts';

/** Values are text, as typed in a form or on the command line. Empty text means that none was given. */
export interface Parameter {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** `draws` is a list of context indices and ranges; `pass` is the name of a pass or marker. */
  readonly kind: 'draws' | 'pass' | 'choice';
  readonly choices?: readonly string[];
  readonly default: string;
}

export interface WhatIfInfo {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly parameters: readonly Parameter[];
}

export interface WhatIfInput {
  readonly capture: Capture;
  /** The frame to change. */
  readonly frame: number;
  /** Replays that frame of that capture. Called only by what-ifs that need it. */
  result(): Promise<FrameResult>;
}

export interface WhatIfOutcome {
  /** The very capture that came in, if the what-if found nothing to change. */
  readonly capture: Capture;
  /** What it changed, or why it does not apply. */
  readonly comment: string;
}

export interface WhatIf extends WhatIfInfo {
  /** `values` has every parameter, and choices have been checked. */
  apply(input: WhatIfInput, values: Readonly<Record<string, string>>): WhatIfOutcome | Promise<WhatIfOutcome>;
}

/** An unknown what-if, or a parameter that makes no sense. */
export class WhatIfError extends Error {
  override name = 'WhatIfError';
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
