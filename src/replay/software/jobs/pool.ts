import { BATCH, THREAD } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';

export const POOL_BLOCK = 1 << 18;

/** Thrown to drop a job. The batch sees that `poolUsed` is too large, and starts again with more. */
export const POOL_EXHAUSTED = new Error('The memory for triangles ran out');

/** Makes sure that the thread's cursor has so many bytes ahead of it, and gives the cursor. */
export function reserve(views: Views, batch: number, thread: number, bytes: number): number {
  const cursor = views.word(thread + THREAD.offset.cursor);
  if (cursor + bytes <= views.word(thread + THREAD.offset.limit)) return cursor;

  const size = Math.max(POOL_BLOCK, 2 * bytes);
  const available = views.word(batch + BATCH.offset.poolBytes);
  const used = (batch + BATCH.offset.poolUsed) >>> 2;
  const start = Atomics.load(views.u32, used) > available ? available : Atomics.add(views.u32, used, size);
  if (start + size > available) throw POOL_EXHAUSTED;
  const block = views.word(batch + BATCH.offset.pool) + start;
  views.setWord(thread + THREAD.offset.cursor, block);
  views.setWord(thread + THREAD.offset.limit, block + size);
  return block;
}
