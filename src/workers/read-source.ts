/** A file that the user chose, or an absolute URL. */
export type CaptureSource = File | string;

/** `onProgress` is not called when the server does not say how much is coming. */
export async function readSource(source: CaptureSource, onProgress: (fraction: number) => void): Promise<Uint8Array> {
  if (typeof source !== 'string') return new Uint8Array(await source.arrayBuffer());
  const response = await fetch(source).catch((cause: unknown) => {
    throw new Error(`${source} did not answer. A server on another origin must allow it with CORS.`, { cause });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} ${response.statusText}`.trim() + '.');

  const total = Number(response.headers.get('Content-Length'));
  let received = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      if (total > 0) onProgress(Math.min(received / total, 1));
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counting)).arrayBuffer());
}
