import { offsetOf, rowsOf } from '../formats/image-layout.ts';
import { PIXEL_FORMATS, isIntegerFormat, type PixelFormatName, type Pixels } from '../formats/pixel-formats.ts';
import type { Capture, DrawContext } from '../frame/frame.ts';
import type { CopyImageToBuffer } from '../frame/operations.ts';
import type { BufferView, Storage } from '../frame/resources.ts';

/** Bytes of a buffer that the GPU computed. They repeat `fields`, in step with a first one at `origin`. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly origin: number;
  readonly fields: readonly PixelFormatName[];
}

const known = new WeakMap<Capture, Map<DrawContext, Span[]>>();

/** The parts of a buffer readback that came from pixels or transform feedback, counted from its first byte. */
export function computedSpans(capture: Capture, readback: DrawContext): Span[] {
  let reads = known.get(capture);
  if (!reads) known.set(capture, (reads = traceReadbacks(capture)));
  return reads.get(readback) ?? [];
}

function traceReadbacks({ frames }: Capture): Map<DrawContext, Span[]> {
  const reads = new Map<DrawContext, Span[]>();
  const spans = new Map<Storage, Span[]>();
  const within = ({ storage, offset, byteLength }: BufferView) =>
    cut(spans.get(storage) ?? [], offset, offset + byteLength).map((span) => moved(span, -offset));
  const write = ({ storage, offset, byteLength }: BufferView, written: Span[]) => {
    const old = spans.get(storage) ?? [];
    const kept = [...cut(old, 0, offset), ...cut(old, offset + byteLength, Infinity)];
    spans.set(storage, [...kept, ...written.map((span) => moved(span, offset))]);
  };
  const fill = (view: BufferView, fields: PixelFormatName[]) =>
    write(view, [{ start: 0, end: view.byteLength, origin: 0, fields }]);

  for (const context of frames.flatMap(({ draws }) => draws)) {
    const { operation, state } = context;
    if (context.skipped !== undefined) continue;
    if (operation.kind === 'readBuffer') reads.set(context, within(operation.source));
    else if (operation.kind === 'uploadBuffer') write(operation.destination, []);
    else if (operation.kind === 'copyBuffer') write(operation.destination, within(operation.source));
    else if (operation.kind === 'copyImageToBuffer') {
      for (const run of runsWritten(operation)) fill(run, [operation.destination.format]);
    } else if (operation.kind === 'draw') {
      operation.feedback?.forEach((view, slot) => {
        const types = state.program?.linked?.feedback[slot] ?? [];
        fill(
          view,
          types.map((type) => (type === 'float' ? 'r32f' : 'r32ui')),
        );
      });
    }
  }
  return reads;
}

/** A run for each row, or one for all if no gap parts them. */
function runsWritten({ source: { image }, rect, destination }: CopyImageToBuffer): BufferView[] {
  const [x, y] = [Math.max(rect.x, 0), Math.max(rect.y, 0)];
  const width = Math.min(rect.x + rect.width, image.width) - x;
  const height = Math.min(rect.y + rect.height, image.height) - y;
  if (width <= 0 || height <= 0) return [];
  const { buffer, pitch } = destination;
  const { rowBytes } = rowsOf(destination, { width, height });
  const start = buffer.offset + offsetOf(destination, destination, x - rect.x, y - rect.y);
  const [length, byteLength] = rowBytes === pitch ? [1, rowBytes * height] : [height, rowBytes];
  return Array.from({ length }, (_, row) => ({ storage: buffer.storage, offset: start + row * pitch, byteLength }));
}

function cut(spans: readonly Span[], start: number, end: number): Span[] {
  return spans
    .filter((span) => Math.min(span.end, end) > Math.max(span.start, start))
    .map((span) => ({ ...span, start: Math.max(span.start, start), end: Math.min(span.end, end) }));
}

function moved({ start, end, origin, fields }: Span, by: number): Span {
  return { start: start + by, end: end + by, origin: origin + by, fields };
}

/**
 * Sorts a readback into rows of pixels: one for each field of the spans that is not an integer, and last the other
 * bytes. Where a span ends within a field, the rest of it is zero.
 */
export function sortByOrigin(bytes: Uint8Array, spans: readonly Span[]): Pixels[] {
  const rows = new Map<string, { format: PixelFormatName; values: Uint8Array[] }>();
  const taken = new Uint8Array(bytes.length);
  for (const { start, end, origin, fields } of spans) {
    const sizes = fields.map((format) => PIXEL_FORMATS[format].bytes);
    const stride = sizes.reduce((sum, size) => sum + size, 0);
    for (let i = 0, place = origin; i < fields.length; place += sizes[i++]) {
      const [format, size] = [fields[i], sizes[i]];
      if (isIntegerFormat(format)) continue;
      const first = place + stride * Math.ceil((start - place - size + 1) / stride);
      const values = new Uint8Array(size * Math.max(Math.ceil((end - first) / stride), 0));
      for (let from = first, to = 0; from < end; from += stride, to += size) {
        for (let at = Math.max(from, start); at < Math.min(from + size, end); at++) {
          values[to + at - from] = bytes[at];
          taken[at] = 1;
        }
      }
      const key = `${format} ${i}`;
      if (!rows.has(key)) rows.set(key, { format, values: [] });
      rows.get(key)!.values.push(values);
    }
  }
  const others = { format: 'r8ui' as const, values: [spans.length > 0 ? bytes.filter((_, at) => !taken[at]) : bytes] };
  return [...rows.values(), others].map(({ format, values }) => rowOf(format, values));
}

function rowOf(format: PixelFormatName, pieces: readonly Uint8Array[]): Pixels {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return { format, width: bytes.length / PIXEL_FORMATS[format].bytes, height: 1, bytes };
}
