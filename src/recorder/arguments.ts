import { bytesOf, type NumberArray, type Value } from '../container/calls.ts';
import { isObjectKind, type Signature, type ValueKind } from '../container/signatures.ts';
import type { TrackedContext } from './idle/context.ts';
import { compressedUploadArguments, isImageSource, parseTextureUpload, selectBytes, toInt } from './idle/uploads.ts';
import { pixelLayout } from './pixel-layout.ts';
import { imageOf } from './readback/texel-kinds.ts';
import { readUploadedSource } from './readback/textures.ts';
import { isWebGlObject } from './snapshot/snapshot.ts';

/** A call that the browser has just run. */
export interface FinishedCall {
  readonly context: TrackedContext;
  readonly signature: Signature;
  readonly args: readonly unknown[];
  readonly result: unknown;
  readonly rejected: boolean;
  /** Numbers a WebGL object. */
  idOf(object: object): number;
}

export interface Encoded {
  readonly args: Value[];
  readonly result?: Value;
}

/** Brings a call to the one form of its signature, with copies of just the data that it read or returned. */
export function encodeCall(call: FinishedCall): Encoded {
  const { context, signature, args } = call;
  const name = signature.core;
  const copy = (data: Uint8Array | undefined) => (data ? bytesOf(data.slice()) : null);
  switch (name) {
    case 'bufferData': {
      const data = copy(selectBytes(args[1], args[3], args[4])) ?? (args[1] === null ? null : toSize(args[1]));
      return { args: [toInt(args[0]), data, toInt(args[2])] };
    }
    case 'bufferSubData':
      return { args: [toInt(args[0]), toSize(args[1]), copy(selectBytes(args[2], args[3], args[4]))] };
    case 'getBufferSubData': {
      const data = selectBytes(args[2], args[3], args[4]);
      return { args: [toInt(args[0]), toSize(args[1]), data?.length ?? 0], result: call.rejected ? null : copy(data) };
    }
    case 'readPixels':
      return encodeReadPixels(call);
    case 'texImage2D':
    case 'texImage3D':
    case 'texSubImage2D':
    case 'texSubImage3D':
      return encodeTextureUpload(context, name, args, call.rejected);
  }
  if (name.startsWith('compressedTex')) return { args: compressedUploadArguments(name, args) };
  const values = withRangesApplied(signature, args);
  const kinds =
    signature.parameters.length > 0 ? signature.parameters.map(({ kind }) => kind) : args.map(() => 'any' as const);
  return {
    args: kinds.map((kind, i) => encodeValue(call, values[i], kind)),
    result: signature.result && encodeValue(call, call.result, signature.result),
  };
}

/** Uniforms and clears take an offset and a length after their array, and multi-draws an offset after each. */
function withRangesApplied({ core, parameters }: Signature, args: readonly unknown[]): readonly unknown[] {
  if (core.startsWith('multiDraw')) {
    let next = 0;
    const drawCount = toInt(args[parameters.length + parameters.filter(({ kind }) => kind === 'ints').length - 1]);
    return parameters.map(({ kind }) =>
      kind === 'ints' ? select(args[next++], args[next++], drawCount) : args[next++],
    );
  }
  const last = parameters.length - 1;
  if (parameters[last]?.name !== 'values') return args;
  const length = core.startsWith('uniform') ? args[last + 2] : 4;
  return args.with(last, select(args[last], args[last + 1], length));
}

function select(values: unknown, offset: unknown, length: unknown): ArrayLike<number> {
  const start = toInt(offset);
  const end = length ? start + toInt(length) : undefined;
  if (ArrayBuffer.isView(values)) return (values as NumberArray).subarray(start, end);
  return Array.from(values as Iterable<number>).slice(start, end);
}

/** As WebIDL converts arguments. */
function encodeValue(call: FinishedCall, value: unknown, kind: ValueKind): Value {
  if (isObjectKind(kind)) return isWebGlObject(value) ? call.idOf(value) : null;
  switch (kind) {
    case 'int':
      return toInt(value);
    case 'size':
      return toSize(value);
    case 'float':
    case 'param':
      return Number(value);
    case 'bool':
      return Boolean(value);
    case 'string':
      return String(value);
    case 'strings':
      return Array.from(value as Iterable<unknown>, String);
    case 'floats':
      return new Float32Array(value as Iterable<number>);
    case 'ints':
      return new Int32Array(value as Iterable<number>);
    case 'uints':
    case 'enums':
      return new Uint32Array(value as Iterable<number>);
    case 'any':
      return encodeAnswer(value);
    default:
      return Number(value) >>> 0;
  }
}

/** What a query returned is kept only for show. */
function encodeAnswer(value: unknown): Value {
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string') return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], encodeAnswer);
  return null;
}

function toSize(value: unknown): number {
  return Math.trunc(Number(value)) || 0;
}

function encodeTextureUpload(
  context: TrackedContext,
  name: string,
  args: readonly unknown[],
  rejected: boolean,
): Encoded {
  const upload = parseTextureUpload(name, args);
  const { target, level, place, size, format, type, pixels } = upload;

  function encodePixels(): Value {
    if (rejected || pixels === null) return null;
    if (isImageSource(pixels)) return readUploadedSource(context, upload) ?? null;
    const data = selectBytes(pixels, upload.elementOffset);
    return data ? bytesOf(data.slice(0, pixelLayout(context, 'UNPACK', size, format, type).end)) : toSize(pixels);
  }

  const border = name.includes('Sub') ? [] : [0];
  return { args: [target, level, ...place, ...size, ...border, format, type, encodePixels()] };
}

function encodeReadPixels({ context, args, rejected }: FinishedCall): Encoded {
  const leading = args.slice(0, 6).map(toInt);
  const [, , width, height, format, type] = leading;
  const data = selectBytes(args[6], args[7]);
  if (!data || rejected) return { args: [...leading, data || args[6] === null ? null : toSize(args[6])] };
  const { start, rowBytes, rowPitch } = pixelLayout(context, 'PACK', [width, height], format, type);
  const tight = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) {
    const from = start + row * rowPitch;
    tight.set(data.subarray(from, from + rowBytes), row * rowBytes);
  }
  return { args: [...leading, null], result: imageOf(tight, format, type, { width, height, depth: 1 }) };
}
