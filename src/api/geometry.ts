import { readVertexElement, vertexFormatName } from '../formats/vertex-codec.ts';
import { vertexFormatBytes } from '../formats/vertex-formats.ts';
import type { DrawContext } from '../frame/frame.ts';
import type { Draw } from '../frame/operations.ts';
import type { AttributeBinding } from '../frame/state.ts';
import type { Replay } from '../replay/replay.ts';
import { RequestError } from './errors.ts';
import { pageBounds, type PageRequest } from './paging.ts';

/** `vertices` runs from the least vertex that the draw names to the greatest; `indices` follows the index array. */
export type GeometryTable = 'vertices' | 'indices' | 'instances';

export interface GeometryRequest extends PageRequest {
  readonly table: GeometryTable;
}

export interface GeometryColumn {
  readonly name: string;
  readonly components: number;
  readonly format: string;
  /** Where its values come from. */
  readonly source: string;
}

export interface GeometryRow {
  /** The vertex or instance. An index may instead restart the primitive, or lie past the end of its buffer. */
  readonly element: number | 'restart' | 'missing';
  /** By column; undefined where the element lies outside its buffer. */
  readonly values: readonly (readonly number[] | undefined)[];
}

export interface GeometryPage {
  /** The number of rows in each table. */
  readonly totals: Readonly<Record<GeometryTable, number>>;
  readonly columns: readonly GeometryColumn[];
  readonly rows: readonly GeometryRow[];
}

/** The replay must be at the draw, since the frame may write to its buffers. */
export function readGeometry(replay: Replay, context: DrawContext, request: GeometryRequest): GeometryPage {
  const { operation: draw, state } = context;
  if (draw.kind !== 'draw') throw new RequestError('Only a draw has vertices.');
  const { table } = request;
  const attributes = (state.program?.linked?.attributes ?? []).map((info, i, all) => {
    const isMatrix = all.some((other) => other.name === info.name && other.column > 0);
    return { name: isMatrix ? `${info.name}[${info.column}]` : info.name, binding: state.attributes[i] };
  });
  const instanced = attributes.filter(({ binding }) => binding.kind === 'array' && binding.divisor > 0);
  const shown = table === 'instances' ? instanced : attributes.filter((attribute) => !instanced.includes(attribute));

  const indices = readIndices(replay, draw);
  const restart = draw.indices?.restart ? 2 ** (draw.indices.bytesPerIndex * 8) - 1 : -1;
  const [least, most] = indices ? indexRange(indices, restart) : [0, draw.count - 1];
  const totals = {
    vertices: Math.max(0, most - least + 1),
    indices: indices ? draw.count : 0,
    instances: instanced.length > 0 ? draw.instances : 0,
  };
  const elementAt = (row: number): GeometryRow['element'] => {
    if (table === 'instances') return row;
    if (table === 'vertices') return draw.first + least + row;
    if (!indices || row >= indices.length) return 'missing';
    return indices[row] === restart ? 'restart' : draw.first + indices[row];
  };

  const [start, end] = pageBounds(request, totals[table]);
  const rows = Array.from({ length: end - start }, (_, i) => {
    const element = elementAt(start + i);
    const values = typeof element === 'number' ? shown.map(({ binding }) => readElement(replay, binding, element)) : [];
    return { element, values };
  });
  return { totals, columns: shown.map(({ name, binding }) => ({ name, ...describeBinding(binding) })), rows };
}

function readIndices(replay: Replay, { indices, count }: Draw): ArrayLike<number> | undefined {
  if (!indices) return undefined;
  const { buffer, bytesPerIndex } = indices;
  const length = Math.min(count, Math.floor((buffer?.byteLength ?? 0) / bytesPerIndex));
  if (!buffer || length <= 0) return [];
  const bytes = new Uint8Array(replay.readBuffer({ ...buffer, byteLength: length * bytesPerIndex }));
  return bytesPerIndex === 1 ? bytes : new (bytesPerIndex === 2 ? Uint16Array : Uint32Array)(bytes.buffer);
}

function indexRange(indices: ArrayLike<number>, restart: number): [number, number] {
  let [least, most] = [Infinity, -1];
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] === restart) continue;
    least = Math.min(least, indices[i]);
    most = Math.max(most, indices[i]);
  }
  return [least, most];
}

function readElement(replay: Replay, binding: AttributeBinding, element: number): readonly number[] | undefined {
  if (binding.kind === 'constant') return binding.value;
  const { buffer, format, stride, divisor } = binding;
  const offset = Math.floor(element / (divisor || 1)) * stride;
  const byteLength = vertexFormatBytes(format);
  if (!buffer || offset < 0 || offset + byteLength > buffer.byteLength) return undefined;
  return readVertexElement(replay.readBuffer({ ...buffer, offset: buffer.offset + offset, byteLength }), 0, format);
}

function describeBinding(binding: AttributeBinding): Omit<GeometryColumn, 'name'> {
  if (binding.kind === 'constant') return { components: 4, format: 'constant', source: 'Its array is disabled' };
  const { buffer, format, stride, divisor } = binding;
  const layout = `offset ${buffer?.offset}, stride ${stride}${divisor > 0 ? `, divisor ${divisor}` : ''}`;
  const source = buffer ? `${buffer.storage.owner.name}, ${layout}` : 'No buffer is bound';
  return { components: format.components, format: vertexFormatName(format), source };
}
