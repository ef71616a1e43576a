import { create } from 'zustand';
import type { Verification } from '../../analysis/verify.ts';
import type { FrameCounters } from '../../api/counters.ts';
import type { CaptureInfo } from '../../api/info.ts';
import type { FrameOutline } from '../../api/outline.ts';
import type { TextureInfo } from '../../api/textures.ts';
import type { SessionClient } from '../../workers/client.ts';
import { messageOf } from '../common/format.ts';
import { resetSelection } from './selection.ts';

export interface OpenCapture {
  /** Differs each time a file is opened. */
  readonly id: number;
  readonly name: string;
  readonly client: SessionClient;
  readonly info: CaptureInfo;
  /** The rest is about the chosen frame. What needs a replay arrives later. */
  readonly outline: FrameOutline;
  readonly textures: readonly TextureInfo[];
  readonly counters?: FrameCounters;
  readonly verification?: Verification;
  readonly replayError?: string;
}

export const useCaptureStore = create<{ capture?: OpenCapture }>(() => ({}));

/** For components that are shown only while a capture is open. */
export function useCapture<Key extends keyof OpenCapture>(key: Key): OpenCapture[Key] {
  return useCaptureStore(({ capture }) => capture![key]);
}

/** Takes the place of the open capture, but only once its last frame can be shown. */
export async function showCapture(name: string, client: SessionClient, signal: AbortSignal): Promise<void> {
  const info = await client.ask('info', undefined);
  const frame = await loadFrame(client, undefined);
  signal.throwIfAborted();
  const previous = useCaptureStore.getState().capture;
  showFrame({ id: (previous?.id ?? 0) + 1, name, client, info, ...frame });
  previous?.client.close();
  void client.crashed.then((error) => showFailure(client, error));
}

function showFailure(client: SessionClient, error: unknown): void {
  const { capture } = useCaptureStore.getState();
  if (capture?.client === client) useCaptureStore.setState({ capture: { ...capture, replayError: messageOf(error) } });
}

export async function chooseFrame(index: number): Promise<void> {
  const { id, name, client, info } = useCaptureStore.getState().capture!;
  await loadFrame(client, index).then(
    (frame) => showFrame({ id, name, client, info, ...frame }),
    (error: unknown) => showFailure(client, error),
  );
}

async function loadFrame(client: SessionClient, frame: number | undefined) {
  const [outline, textures] = await Promise.all([client.ask('outline', { frame }), client.ask('textures', { frame })]);
  return { outline, textures };
}

function showFrame(capture: OpenCapture): void {
  useCaptureStore.setState({ capture });
  resetSelection(capture.outline.contexts);
  void replayFrame(capture);
}

async function replayFrame({ client, outline }: OpenCapture): Promise<void> {
  const isShown = () => useCaptureStore.getState().capture?.outline === outline;
  const add = (part: Partial<OpenCapture>) => {
    if (isShown()) useCaptureStore.setState(({ capture }) => ({ capture: { ...capture!, ...part } }));
  };
  try {
    add({ counters: await client.ask('counters', { frame: outline.index }) });
    if (isShown()) add({ verification: await client.ask('verify', { frame: outline.index }) });
  } catch (error) {
    add({ replayError: messageOf(error) });
  }
}
