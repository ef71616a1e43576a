import { create } from 'zustand';
import { openInWorker, type CaptureSource, type OpenProgress, type SessionClient } from '../../workers/client.ts';
import { messageOf } from '../common/format.ts';
import { showCapture } from './capture.ts';
import { setLayout } from './layout.ts';
import { useWhatIfSteps } from './what-if-steps.ts';

interface Opening {
  readonly attempt?: { readonly name: string; readonly progress?: OpenProgress; readonly controller: AbortController };
  readonly failure?: { readonly name: string; readonly message: string };
}

export const useOpening = create<Opening>(() => ({}));

export function openSample(): void {
  void open('sample.drawback');
}

export function openFromAddress(): void {
  const address = new URLSearchParams(location.search).get('capture');
  if (address) void open(address);
}

export function cancelOpening(): void {
  useOpening.getState().attempt?.controller.abort();
}

export function dismissFailure(): void {
  useOpening.setState({ failure: undefined });
}

/** A URL may be relative to the page. */
export async function open(source: CaptureSource): Promise<void> {
  cancelOpening();
  const name = typeof source === 'string' ? fileNameIn(source) : source.name;
  const controller = new AbortController();
  const update = (change: Opening) => {
    if (useOpening.getState().attempt?.controller === controller) useOpening.setState(change);
  };
  useOpening.setState({ attempt: { name, controller }, failure: undefined });
  let client: SessionClient | undefined;
  try {
    const absolute = typeof source === 'string' ? new URL(source, location.href).href : source;
    const onProgress = (progress: OpenProgress) => update({ attempt: { name, controller, progress } });
    client = await openInWorker(absolute, onProgress, controller.signal);
    await showCapture(name, client, controller.signal);
    useWhatIfSteps.setState({ steps: [] });
    setLayout({ workspace: 'debug', centre: 'target', texture: undefined, textureScope: undefined });
    showInAddress(source, name);
    update({ attempt: undefined });
  } catch (error) {
    client?.close();
    update({
      attempt: undefined,
      failure: controller.signal.aborted ? undefined : { name, message: messageOf(error) },
    });
  }
}

/** So that reloading the page never brings back another capture than the one in view. */
function showInAddress(source: CaptureSource, name: string): void {
  const address = new URL(location.href);
  if (typeof source === 'string') address.searchParams.set('capture', source);
  else address.searchParams.delete('capture');
  history.replaceState(null, '', address);
  document.title = `${name} · Drawback`;
}

function fileNameIn(url: string): string {
  const last = url.split(/[?#]/)[0].split('/').at(-1) || url;
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}
