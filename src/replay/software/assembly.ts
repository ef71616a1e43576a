import type { Draw, Topology } from '../../frame/operations.ts';
import type { RasterState } from '../../frame/state.ts';
import { indexRangeModule, type IndexBytes } from './kernels/setup.ts';
import type { Machine } from './machine.ts';
import { PRIMITIVE } from './memory/records.ts';

/** A draw's vertices and primitives as plain lists. The fields are those of `DRAW`. */
export interface Assembly {
  readonly primitive: number;
  readonly primitives: number;
  readonly slots: number;
  readonly vertexList: number;
  readonly firstVertex: number;
  readonly indices: number;
  readonly indexBytes: IndexBytes;
  readonly firstIndex: number;
}

export function primitiveOf(topology: Topology): number {
  return topology === 'points' ? PRIMITIVE.points : topology.startsWith('line') ? PRIMITIVE.lines : PRIMITIVE.triangles;
}

/** `address` is that of the draw's first index, if it has any. Undefined if there is no whole primitive. */
export function assemble(
  machine: Machine,
  draw: Draw,
  address: number,
  provoking: RasterState['provoking'],
): Assembly | undefined {
  const { topology, indices, first } = draw;
  const primitive = primitiveOf(topology);
  const isList = topology === 'points' || topology === 'lines' || topology === 'triangles';
  const bytes = indices?.bytesPerIndex ?? 0;
  const count = indices ? Math.min(draw.count, Math.floor((indices.buffer?.byteLength ?? 0) / bytes)) : draw.count;
  if (count < primitive) return undefined;

  const from = (list: number, indexBytes: IndexBytes, length: number, [least, most]: number[]): Assembly => {
    const shared = { primitive, primitives: Math.floor(length / primitive), vertexList: 0, indices: list, indexBytes };
    if (most - least < length)
      return { ...shared, slots: most - least + 1, firstVertex: first + least, firstIndex: least };
    // The indices are spread so thinly that shading each in turn is less work than shading their range.
    const vertexList = machine.arena.allocate(4 * length);
    for (let i = 0; i < length; i++)
      machine.views.setWord(vertexList + 4 * i, machine.views.index(list, indexBytes, i));
    return { ...shared, slots: length, vertexList, firstVertex: first, indices: 0, indexBytes: 0, firstIndex: 0 };
  };

  const range = bytes ? indexRange(machine, address, bytes, count) : [0, count - 1];
  const restart = indices?.restart ? 2 ** (8 * bytes) - 1 : -1;
  if (isList && range[1] !== restart) return from(address, bytes, count, range);

  const list = machine.arena.allocate(4 * primitive * count);
  const { views } = machine;
  const listed = views.u32.subarray(list >>> 2, (list >>> 2) + primitive * count);
  const at = bytes ? (i: number) => views.index(address, bytes, i) : (i: number) => i;
  const length = unroll({ topology, count, at, restart, provoking }, listed);
  return length > 0 ? from(list, 4, length, indexRange(machine, list, 4, length)) : undefined;
}

function indexRange(machine: Machine, address: number, bytes: 1 | 2 | 4, count: number): number[] {
  const kernel = machine.kernel(machine.kernelId(`index range ${bytes}`, () => indexRangeModule(bytes)));
  return (kernel.range(address, count) as unknown as number[]).map((index) => index >>> 0);
}

interface Sequence {
  readonly topology: Topology;
  readonly count: number;
  at(i: number): number;
  /** The index that starts a new primitive. */
  readonly restart: number;
  readonly provoking: RasterState['provoking'];
}

/** Writes strips, fans, loops and restarts as a list, keeping winding and the provoking vertex. Gives its length. */
function unroll({ topology, count, at, restart, provoking }: Sequence, list: Uint32Array): number {
  const size = primitiveOf(topology);
  const isLast = provoking === 'last';
  let length = 0;
  const add = (i: number): void => void (list[length++] = at(i));
  for (let i = 0, start = 0; i <= count; i++) {
    const place = i - start;
    if (i === count || at(i) === restart) {
      if (topology === 'lineLoop' && place > 1) [i - 1, start].forEach(add);
      start = i + 1;
    } else if (place + 1 >= size) {
      if (topology === 'triangleFan') (isLast ? [start, i - 1, i] : [i - 1, i, start]).forEach(add);
      else if (topology === 'triangleStrip' && place % 2 === 1)
        (isLast ? [i - 1, i - 2, i] : [i - 2, i, i - 1]).forEach(add);
      else if (topology.endsWith('Strip') || topology === 'lineLoop' || (place + 1) % size === 0) {
        for (let back = size - 1; back >= 0; back--) add(i - back);
      }
    }
  }
  return length;
}
