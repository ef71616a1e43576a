import { isBytes, isImage, type Call, type Value } from '../../container/calls.ts';
import { enumName } from '../../container/gl-enums.ts';
import { SIGNATURES, type Signature } from '../../container/signatures.ts';
import { NO_KEY, type CommandCategory } from '../../frame/commands.ts';
import type { Capture } from '../../frame/frame.ts';
import { BUFFER_CALLS } from './calls/buffers.ts';
import { CANVAS_CALLS } from './calls/canvas.ts';
import { DRAW_CALLS } from './calls/draws.ts';
import { FEEDBACK_CALLS } from './calls/feedback.ts';
import { FRAMEBUFFER_CALLS } from './calls/framebuffers.ts';
import { GENERAL_CALLS } from './calls/general.ts';
import { IMAGE_CALLS } from './calls/images.ts';
import { PIPELINE_CALLS } from './calls/pipeline.ts';
import { PROGRAM_CALLS } from './calls/programs.ts';
import { TEXTURE_CALLS } from './calls/textures.ts';
import { CLEAR_CALLS, TRANSFER_CALLS } from './calls/transfers.ts';
import { VERTEX_ARRAY_CALLS } from './calls/vertex-arrays.ts';
import { CaptureBuilder } from './capture-builder.ts';
import { GlContext, type Handlers } from './context.ts';
import type { GlDevice } from './device.ts';
import { Rejection } from './errors.ts';

/** Each subject's calls, and the category of those among them that set state. */
const SUBJECTS: readonly [Handlers, CommandCategory][] = [
  [PIPELINE_CALLS, 'state'],
  [BUFFER_CALLS, 'vertex'],
  [VERTEX_ARRAY_CALLS, 'vertex'],
  [FEEDBACK_CALLS, 'vertex'],
  [PROGRAM_CALLS, 'program'],
  [TEXTURE_CALLS, 'texture'],
  [IMAGE_CALLS, 'texture'],
  [FRAMEBUFFER_CALLS, 'target'],
  [CANVAS_CALLS, 'target'],
  [CLEAR_CALLS, 'clear'],
  [TRANSFER_CALLS, 'transfer'],
  [DRAW_CALLS, 'draw'],
  [GENERAL_CALLS, 'state'],
];

const CATEGORIES: Partial<Record<Signature['category'], CommandCategory>> = {
  uniform: 'uniform',
  object: 'resource',
  upload: 'transfer',
  copy: 'transfer',
  readback: 'transfer',
  sync: 'query',
  get: 'query',
};

interface Meaning {
  /** Undefined for a call that changes nothing that the Frame holds. */
  readonly handler: ((gl: GlContext, ...args: readonly Value[]) => void) | undefined;
  /** Undefined for a call that the app did not make. */
  readonly category: CommandCategory | undefined;
}

function meaningOf({ core, category }: Signature): Meaning {
  const [handlers, subject = 'state'] = SUBJECTS.find(([candidates]) => core in candidates) ?? [];
  const bindsBlock = /^(bindBuffer(Base|Range)|uniformBlockBinding)$/.test(core);
  return {
    handler: handlers?.[core] as Meaning['handler'],
    category: category === 'pseudo' ? undefined : bindsBlock ? 'uniform' : (CATEGORIES[category] ?? subject),
  };
}

const MEANINGS = new Map(Array.from(SIGNATURES, ([name, signature]) => [name, meaningOf(signature)]));

const UNKNOWN_CALL: Meaning = {
  handler(gl) {
    const reason = `${gl.call.name} is not a call that Drawback knows.`;
    if (gl.call.setup) gl.capture.note(reason);
    else if (!/^(get|is)[A-Z]/.test(gl.call.name)) gl.emit({ kind: 'unsupported', reason, writes: [] });
  },
  category: 'state',
};

/** Turns GL calls into Frames. Whatever their source, calls come in the form that the table of signatures gives. */
export class GlMachine {
  private readonly capture = new CaptureBuilder();
  private readonly contexts: GlContext[] = [];

  /** Calls name their context by the order in which it was added. */
  addContext(device: GlDevice): void {
    this.contexts.push(new GlContext(this.capture, device, this.contexts.length));
  }

  note(text: string): void {
    this.capture.note(text);
  }

  run(call: Call): void {
    if (call.name === 'endFrame') return this.endFrame();
    const gl = this.contexts[call.context];
    const { handler, category } = MEANINGS.get(call.name) ?? UNKNOWN_CALL;
    gl.call = call;
    if (category && !call.setup) {
      gl.logged.push(call);
      gl.log.add(category, NO_KEY, commandBytes(call), false);
    }
    if (call.error !== 0 && category !== 'draw' && category !== 'clear') {
      return this.note(`The browser rejected a call of ${call.name} with ${enumName(call.error)}.`);
    }
    try {
      handler?.(gl, ...call.args);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      this.note(`A call of ${call.name} was left out, as GL would reject it: ${error.message}.`);
    }
  }

  finish(): Capture {
    this.endFrame();
    const devices = this.contexts.map(({ capabilities }) => capabilities);
    return this.capture.finish(
      devices,
      this.contexts.map(({ canvasColor }) => canvasColor),
    );
  }

  private endFrame(): void {
    for (const gl of this.contexts) {
      gl.openMarkers = [];
      gl.markers = [];
      if (!gl.log.hasUntaken) continue;
      gl.call = { name: 'endFrame', args: [], result: null, context: gl.index, setup: false, error: 0 };
      gl.emit({ kind: 'fence', description: 'End of frame' });
    }
    this.capture.endFrame();
  }
}

function commandBytes({ args }: Call): number {
  let bytes = 4;
  for (const value of args) {
    if (typeof value === 'string') bytes += value.length;
    else if (ArrayBuffer.isView(value) || isBytes(value)) bytes += value.byteLength;
    else bytes += isImage(value) ? value.bytes.byteLength : 4;
  }
  return bytes;
}
