import { GL } from '../../container/gl-enums.ts';
import type { ObjectKind, Signature } from '../../container/signatures.ts';
import type { TrackedContext } from './context.ts';
import { boundTo, buffers, linkedSources, origins, rememberLocation, renderbuffers, shaders } from './objects.ts';
import { countFeedback, FEEDBACK_TRACKERS } from './track-feedback.ts';
import { boundTextureRecord, TEXTURE_UPDATES } from './track-textures.ts';
import { selectBytes, toInt } from './uploads.ts';

/** Runs after a call, also when nothing is being recorded. It must raise no GL error, and be quick. */
export type Tracker = (context: TrackedContext, args: readonly unknown[], result: unknown) => void;

/** Running totals that tell whether a page is drawing, and whether it is still loading. */
export const activity = { contexts: 0, draws: 0, creations: 0 };

const LARGEST_BUFFER = 2 ** 31 - 1;
const DRAW_USAGES: number[] = [GL.STREAM_DRAW, GL.STATIC_DRAW, GL.DYNAMIC_DRAW];
const WEBGL2_USAGES = DRAW_USAGES.flatMap((draw) => [draw, draw + 1, draw + 2]);

const TRACKERS: Readonly<Record<string, Tracker>> = {
  ...FEEDBACK_TRACKERS,
  createShader(context, [type], shader) {
    if (!shader) return;
    origins.set(shader, { kind: 'shader', context });
    shaders.set(shader, { type: toInt(type), compiledSource: '' });
  },
  compileShader({ gl }, [shader]) {
    const record = shaders.get(shader as WebGLShader);
    if (record) record.compiledSource = gl.getShaderSource(shader as WebGLShader) ?? '';
  },
  linkProgram({ gl }, [program]) {
    const attached = (gl.getAttachedShaders(program as WebGLProgram) ?? []).map((shader) => shaders.get(shader));
    const sourceOf = (type: number) => attached.find((shader) => shader?.type === type)?.compiledSource ?? '';
    const sources = { vertex: sourceOf(GL.VERTEX_SHADER), fragment: sourceOf(GL.FRAGMENT_SHADER) };
    linkedSources.set(program as WebGLProgram, sources);
  },
  getUniformLocation(context, [program, name], location) {
    if (location) rememberLocation(location, context, program as WebGLProgram, String(name));
  },
  bufferData(context, [target, source, usage, offset, length]) {
    const buffer = boundTo(context, toInt(target));
    const given = selectBytes(source, offset, length);
    const byteLength = given?.length ?? Math.trunc(Number(source));
    // Streaming apps call it too often to ask the browser whether it has accepted it.
    const isInRange = given ? isWithin(source, offset, length) : byteLength >= 0 && byteLength <= LARGEST_BUFFER;
    const hasUsage = (context.isWebGl2 ? WEBGL2_USAGES : DRAW_USAGES).includes(toInt(usage));
    if (!buffer || source === null || !isInRange || !hasUsage) return;
    const data = context.isWebGl2 ? undefined : (given?.slice() ?? new Uint8Array(byteLength));
    buffers.set(buffer, { target: toInt(target), byteLength, usage: toInt(usage), data });
  },
  bufferSubData(context, [target, offset, source]) {
    if (context.isWebGl2) return;
    const buffer = boundTo(context, toInt(target));
    const data = buffer && buffers.get(buffer)?.data;
    const given = selectBytes(source);
    const start = toInt(offset);
    if (data && given && start >= 0 && start + given.length <= data.length) data.set(given, start);
  },
  renderbufferStorage: (context, [, ...shape]) => trackRenderbuffer(context, [0, ...shape]),
  renderbufferStorageMultisample: (context, [, ...shape]) => trackRenderbuffer(context, shape),
  pixelStorei: (context, [name, value]) => context.pixelStore.set(name, value),
  enable: resetBlendByBuffer,
  disable: resetBlendByBuffer,
  enableiOES: (context, [, index]) => context.blendByBuffer.set(toInt(index), true),
  disableiOES: (context, [, index]) => context.blendByBuffer.set(toInt(index), false),
};

function isWithin(source: unknown, offset: unknown, length: unknown): boolean {
  const { length: elements = Infinity } = source as { length?: number };
  return toInt(offset) + toInt(length) <= elements;
}

function trackRenderbuffer(context: TrackedContext, shape: readonly unknown[]): void {
  const [samples, internalformat, width, height] = shape.map(toInt);
  const renderbuffer = boundTo(context, GL.RENDERBUFFER);
  if (renderbuffer) renderbuffers.set(renderbuffer, { samples, internalformat, width, height, depth: 1 });
}

function resetBlendByBuffer(context: TrackedContext, [capability]: readonly unknown[]): void {
  if (capability === GL.BLEND && context.blendByBuffer.size > 0) context.blendByBuffer.clear();
}

/** Undefined for the many calls that need no tracking. */
export function trackerFor({ core, category, result }: Signature): Tracker | undefined {
  if (Object.hasOwn(TRACKERS, core)) return TRACKERS[core];
  if (Object.hasOwn(TEXTURE_UPDATES, core)) {
    return (context, args) => {
      const record = boundTextureRecord(context, toInt(args[0]));
      if (record) TEXTURE_UPDATES[core](record, args, core, context);
    };
  }
  if (category === 'draw' || category === 'clear' || category === 'readback') {
    return (context, args) => {
      activity.draws++;
      if (category === 'draw') countFeedback(context, core, args);
    };
  }
  if (!core.startsWith('create') && core !== 'fenceSync') return undefined;
  const isAsset = result === 'texture' || result === 'buffer' || result === 'program';
  return (context, _, object) => {
    if (object) origins.set(object, { kind: result as ObjectKind, context });
    if (isAsset) activity.creations++;
  };
}
