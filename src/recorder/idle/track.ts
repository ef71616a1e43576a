import { GL } from '../../container/gl-enums.ts';
import type { ObjectKind, Signature } from '../../container/signatures.ts';
import type { TrackedContext } from './context.ts';
import { boundTo, buffers, linkedSources, origins, rememberLocation, shaders } from './objects.ts';
import { boundTextureRecord, TEXTURE_UPDATES } from './track-textures.ts';
import { selectBytes, toInt } from './uploads.ts';

/** Runs after a call, also when nothing is being recorded. It must raise no GL error and never wait for the GPU. */
export type Tracker = (context: TrackedContext, args: readonly unknown[], result: unknown) => void;

/** Running totals that tell whether a page is drawing, and whether it is still loading. */
export const activity = { contexts: 0, draws: 0, creations: 0 };

const TRACKERS: Readonly<Record<string, Tracker>> = {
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
    if (!buffer || source === null || !(byteLength >= 0)) return;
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
  enable: resetBlendByBuffer,
  disable: resetBlendByBuffer,
  enableiOES: (context, [, index]) => context.blendByBuffer.set(toInt(index), true),
  disableiOES: (context, [, index]) => context.blendByBuffer.set(toInt(index), false),
};

function resetBlendByBuffer(context: TrackedContext, [capability]: readonly unknown[]): void {
  if (capability === GL.BLEND && context.blendByBuffer.size > 0) context.blendByBuffer.clear();
}

/** Undefined for the many calls that need no tracking. */
export function trackerFor({ core, category, result }: Signature): Tracker | undefined {
  if (Object.hasOwn(TRACKERS, core)) return TRACKERS[core];
  if (Object.hasOwn(TEXTURE_UPDATES, core)) {
    return (context, args) => {
      const record = boundTextureRecord(context, toInt(args[0]));
      if (record) TEXTURE_UPDATES[core](record, args, core);
    };
  }
  if (category === 'draw' || category === 'clear') return () => activity.draws++;
  if (!core.startsWith('create') && core !== 'fenceSync') return undefined;
  const isAsset = result === 'texture' || result === 'buffer' || result === 'program';
  return (context, _, object) => {
    if (object) origins.set(object, { kind: result as ObjectKind, context });
    if (isAsset) activity.creations++;
  };
}
