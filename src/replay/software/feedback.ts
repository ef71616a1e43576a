import type { BufferView } from '../../frame/resources.ts';
import { DRAW, VERTEX } from './memory/records.ts';
import type { Views } from './memory/views.ts';
import type { Pipeline } from './pipelines.ts';
import type { Residency } from './residency.ts';

/**
 * Copies what transform feedback takes from the shaded vertices of a `DRAW`, which has no indices, to its buffers.
 * `count` is the vertices of one instance that are in whole primitives.
 */
export function writeFeedback(
  views: Views,
  residency: Residency,
  { plan, vertex }: Pipeline,
  draw: { readonly address: number; readonly instances: number; readonly count: number },
  buffers: readonly BufferView[],
): void {
  const field = (name: keyof typeof DRAW.offset): number => views.word(draw.address + DRAW.offset[name]);
  const [vertices, instanceBytes] = [field('vertices'), field('instanceBytes')];
  let firstWord = vertex.firstFeedback;
  plan.linked.feedback.forEach(({ length: words }, slot) => {
    const { storage, offset, byteLength } = buffers[slot];
    const memory = residency.buffer(storage);
    const skipped = 4 * words * draw.count * field('firstInstance');
    const total = Math.min(draw.count * draw.instances, Math.floor((byteLength - skipped) / (4 * words)));
    const { u32 } = views;
    for (let i = 0, to = (memory.address + offset + skipped) >>> 2; i < total; i++) {
      const source = vertices + Math.floor(i / draw.count) * instanceBytes + (i % draw.count) * vertex.bytes;
      const from = ((source + VERTEX.bytes) >>> 2) + firstWord;
      for (let word = 0; word < words; word++) u32[to++] = u32[from + word];
    }
    memory.changeBytes(offset + skipped, 4 * words * total);
    firstWord += words;
  });
}
