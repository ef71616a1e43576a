import { deflateSync } from 'fflate';
import { joined } from '../container/byte-stream.ts';
import type { CaptureFile } from '../container/read.ts';
import { archiveOf, entriesOf, type Entry } from '../container/write.ts';
import { sleep } from './sleep.ts';

/** Under `drawback capture` nobody is using the page, and a frame between slices would only delay the file. */
export const saving = { givesWay: true };

const CHUNK_BYTES = 1 << 19;
const SLICE_MS = 50;
const SAMPLES = 8;
const SAMPLE_BYTES = 1 << 13;
/** Data that deflates to more than this share is not worth the time, here or when it is read. */
const POOREST_RATIO = 0.9;

// Apps and their tests replace it.
const now = performance.now.bind(performance);

/** The file's bytes, deflated by the browser in slices between which the page runs. */
export async function saveCapture(file: CaptureFile): Promise<Uint8Array<ArrayBuffer>> {
  let sliceEnd = now() + SLICE_MS;

  async function giveWay(): Promise<void> {
    const start = now();
    if (!saving.givesWay || start < sliceEnd) return;
    await sleep(0);
    // A slow page, or a hidden one's slow timers, get half of the time and no more.
    sliceEnd = now() + Math.max(SLICE_MS, now() - start);
  }

  const entries: Entry[] = [];
  for (const entry of entriesOf(file)) {
    entries.push(isWorthDeflating(entry.data) ? { ...entry, deflated: await deflate(entry.data, giveWay) } : entry);
  }
  return archiveOf(entries);
}

function isWorthDeflating(data: Uint8Array): boolean {
  if (data.length < CHUNK_BYTES) return true;
  const sample = new Uint8Array(SAMPLES * SAMPLE_BYTES);
  for (let i = 0; i < SAMPLES; i++) {
    const start = Math.floor((i * data.length) / SAMPLES);
    sample.set(data.subarray(start, start + SAMPLE_BYTES), i * SAMPLE_BYTES);
  }
  return deflateSync(sample, { level: 1 }).length < POOREST_RATIO * sample.length;
}

async function deflate(data: Uint8Array, giveWay: () => Promise<void>): Promise<Uint8Array> {
  const { readable, writable } = new CompressionStream('deflate-raw');

  async function feed(): Promise<void> {
    const writer = writable.getWriter();
    for (let start = 0; start < data.length; start += CHUNK_BYTES) {
      await writer.write(data.subarray(start, start + CHUNK_BYTES) as Uint8Array<ArrayBuffer>);
      await giveWay();
    }
    await writer.close();
  }

  // `Response` would collect it, but takes a task to do so, and so a frame of the page's for each entry.
  async function collect(): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    const reader = readable.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) parts.push(next.value);
    return joined(parts);
  }

  return (await Promise.all([collect(), feed()]))[0];
}
