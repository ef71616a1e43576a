import type { Draw } from '../../frame/operations.ts';
import type { BufferView } from '../../frame/resources.ts';
import type { LinkedProgram } from '../../shader/program.ts';
import { bufferRange } from './memory.ts';
import type { GlBuffer } from './objects.ts';

const VERTICES_PER_PRIMITIVE: Partial<Record<Draw['topology'], number>> = { points: 1, lines: 2, triangles: 3 };

/** A transform feedback object. */
export class GlFeedback {
  readonly buffers: ({ buffer: GlBuffer | undefined; offset: number; byteLength: number } | undefined)[] = [];
  running = false;
  /** Vertices written since it began. */
  written = 0;

  /** Where a draw's outputs go, which is after those of the draw before. Undefined if there is no room for them. */
  take({ topology, count, instances }: Draw, { feedback }: LinkedProgram): BufferView[] | undefined {
    const size = VERTICES_PER_PRIMITIVE[topology];
    if (!size) return undefined;
    const vertices = (count - (count % size)) * instances;
    const ranges: BufferView[] = [];
    for (const [slot, words] of feedback.entries()) {
      const binding = this.buffers[slot];
      const whole = binding?.buffer?.view;
      const [start, length] = [4 * words.length * this.written, 4 * words.length * vertices];
      if (!whole || start + length > Math.min(binding.byteLength, whole.byteLength - binding.offset)) return undefined;
      ranges.push(bufferRange(whole, binding.offset + start, length));
    }
    this.written += vertices;
    return ranges;
  }
}
