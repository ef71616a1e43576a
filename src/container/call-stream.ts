import { ByteReader, ByteWriter } from './byte-stream.ts';
import { bytesOf, isBytes, isImage, type Bytes, type Call, type Value } from './calls.ts';
import { corrupt } from './capture-error.ts';

/* Values describe themselves, so the stream can be read without the table of signatures. */
const Tag = {
  null: 0,
  false: 1,
  true: 2,
  natural: 3,
  float64: 4,
  string: 5,
  list: 6,
  float32Array: 7,
  int32Array: 8,
  uint32Array: 9,
  inlineBytes: 10,
  blob: 11,
  image: 12,
} as const;

const Flag = { setup: 1, context: 2, result: 4, error: 8, cpuMs: 16, stack: 32 } as const;

/** Below this, a ZIP entry would cost more than it saves. */
const SMALLEST_BLOB = 1024;
const DEEPEST_VALUE = 16;

/** `storeBlob` keeps the bytes elsewhere and returns their number. */
export function encodeCalls(calls: Iterable<Call>, storeBlob: (data: Uint8Array) => number): Uint8Array {
  const out = new ByteWriter();
  const strings = new Map<string, number>();
  const encoder = new TextEncoder();

  function string(text: string): void {
    const known = strings.get(text);
    out.varint(known ?? strings.size);
    if (known !== undefined) return;
    strings.set(text, strings.size);
    out.run(encoder.encode(text));
  }

  function list(values: readonly Value[]): void {
    out.varint(values.length);
    for (const item of values) value(item);
  }

  function value(item: Value): void {
    const tag = tagOf(item);
    out.byte(tag);
    if (typeof item === 'number') return tag === Tag.natural ? out.varint(item) : out.float64(item);
    if (typeof item === 'string') return string(item);
    if (item === null || typeof item === 'boolean') return;
    if (ArrayBuffer.isView(item)) return out.run(item);
    if (isBytes(item)) return tag === Tag.blob ? out.varint(storeBlob(item.read())) : out.run(item.read());
    if (!isImage(item)) return list(item);
    for (const field of [item.format, item.type, item.width, item.height, item.depth]) out.varint(field);
    value(item.bytes);
  }

  for (const call of calls) {
    string(call.name);
    out.byte(
      (call.setup ? Flag.setup : 0) |
        (call.context === 0 ? 0 : Flag.context) |
        (call.result === null ? 0 : Flag.result) |
        (call.error === 0 ? 0 : Flag.error) |
        (call.cpuMs === undefined ? 0 : Flag.cpuMs) |
        (call.stack === undefined ? 0 : Flag.stack),
    );
    list(call.args);
    if (call.context !== 0) out.varint(call.context);
    if (call.result !== null) value(call.result);
    if (call.error !== 0) out.varint(call.error);
    if (call.cpuMs !== undefined) out.float64(call.cpuMs);
    if (call.stack !== undefined) string(call.stack);
  }
  return out.finish();
}

function tagOf(value: Value): number {
  if (value === null) return Tag.null;
  if (typeof value === 'boolean') return value ? Tag.true : Tag.false;
  if (typeof value === 'number') return Object.is(value >>> 0, value) ? Tag.natural : Tag.float64;
  if (typeof value === 'string') return Tag.string;
  if (value instanceof Float32Array) return Tag.float32Array;
  if (value instanceof Int32Array) return Tag.int32Array;
  if (value instanceof Uint32Array) return Tag.uint32Array;
  if (isBytes(value)) return value.byteLength < SMALLEST_BLOB ? Tag.inlineBytes : Tag.blob;
  return isImage(value) ? Tag.image : Tag.list;
}

export function decodeCalls(stream: Uint8Array, findBlob: (index: number) => Bytes): Call[] {
  const input = new ByteReader(stream);
  const strings: string[] = [];
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  function string(): string {
    const index = input.varint();
    if (index > strings.length) throw corrupt('a call names a string that is not there');
    if (index === strings.length) strings.push(decoder.decode(input.run()));
    return strings[index];
  }

  function words(): ArrayBuffer {
    const { buffer } = input.run();
    if (buffer.byteLength % 4 !== 0) throw corrupt('an array of numbers has a broken length');
    return buffer;
  }

  function list(depth: number): Value[] {
    const values: Value[] = [];
    for (let left = input.varint(); left > 0; left--) values.push(value(depth));
    return values;
  }

  function value(depth: number): Value {
    if (depth > DEEPEST_VALUE) throw corrupt('a value is nested too deeply');
    const tag = input.byte();
    switch (tag) {
      case Tag.null:
        return null;
      case Tag.false:
      case Tag.true:
        return tag === Tag.true;
      case Tag.natural:
        return input.varint();
      case Tag.float64:
        return input.float64();
      case Tag.string:
        return string();
      case Tag.list:
        return list(depth + 1);
      case Tag.float32Array:
        return new Float32Array(words());
      case Tag.int32Array:
        return new Int32Array(words());
      case Tag.uint32Array:
        return new Uint32Array(words());
      case Tag.inlineBytes:
        return bytesOf(input.run());
      case Tag.blob:
        return findBlob(input.varint());
      case Tag.image: {
        const [format, type, width, height, layers] = Array.from({ length: 5 }, () => input.varint());
        const bytes = value(depth + 1);
        if (!isBytes(bytes)) throw corrupt('an image has no bytes');
        return { kind: 'image', format, type, width, height, depth: layers, bytes };
      }
      default:
        throw corrupt(`a value has the unknown tag ${tag}`);
    }
  }

  const calls: Call[] = [];
  while (!input.done) {
    const name = string();
    const flags = input.byte();
    calls.push({
      name,
      setup: (flags & Flag.setup) !== 0,
      args: list(0),
      context: flags & Flag.context ? input.varint() : 0,
      result: flags & Flag.result ? value(0) : null,
      error: flags & Flag.error ? input.varint() : 0,
      cpuMs: flags & Flag.cpuMs ? input.float64() : undefined,
      stack: flags & Flag.stack ? string() : undefined,
    });
  }
  return calls;
}
