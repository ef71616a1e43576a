import { openInWorker } from '../../src/workers/client.ts';

/** The same workers as the viewer's, with no viewer to compete with them. */
async function timeReplay(path: string, repeat: number): Promise<number[]> {
  if (!crossOriginIsolated) throw new Error('The page is not cross-origin isolated, so it would use one thread.');
  const session = await openInWorker(new URL(path, location.href).href, () => {}, new AbortController().signal);
  try {
    return await session.ask('time', { repeat });
  } finally {
    session.close();
  }
}

Object.assign(globalThis, { timeReplay });
