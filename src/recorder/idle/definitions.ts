import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from './context.ts';
import { boundTo, textures } from './objects.ts';
import { isImageSource, sizeOfSource, toInt } from './uploads.ts';

const MOST_REMEMBERED = 4096;

/** Calls that give an image its size, format or compressed data, which WebGL cannot be asked for later. */
export function isDefinition(name: string): boolean {
  return /^(texImage|texStorage|copyTexImage|compressedTex|generateMipmap|renderbufferStorage)/.test(name);
}

/**
 * Makes such a call between captures, and tells whether the browser accepted it. Asking waits for the GPU process, so
 * it is not asked about a call like one that it has accepted before, as the uploads of a running app are.
 */
export function isAccepted(
  context: TrackedContext,
  name: string,
  args: readonly unknown[],
  perform: () => void,
): boolean {
  const { acceptedDefinitions: accepted } = context;
  const key = `${name} ${args.map(describeArgument)} ${conditionsOf(context, name, args)}`;
  const isKnown = accepted.has(key);
  if (!isKnown) context.takeAppErrors();
  perform();
  if (isKnown) return true;
  if (context.takeAppErrors() !== 0) return false;
  if (accepted.size >= MOST_REMEMBERED) accepted.clear();
  accepted.add(key);
  return true;
}

function describeArgument(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return `${value.constructor.name} ${value.byteLength}`;
  return isImageSource(value) ? sizeOfSource(value) : value;
}

function conditionsOf(context: TrackedContext, name: string, [target, level]: readonly unknown[]): unknown[] {
  const conditions = [...context.pixelStore, Boolean(boundTo(context, GL.PIXEL_UNPACK_BUFFER))];
  if (name !== 'generateMipmap' && !name.includes('Sub')) return conditions;
  const { levels = [], baseLevel } = textures.get(boundTo(context, toInt(target)) ?? {}) ?? {};
  const used = levels.filter((each) => each.level === (level ?? baseLevel));
  return [conditions, used.map((each) => [each.internalformat, each.type, each.width, each.height, each.depth])];
}
