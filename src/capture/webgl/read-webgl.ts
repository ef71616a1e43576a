import { corrupt } from '../../container/capture-error.ts';
import type { ContextInfo } from '../../container/manifest.ts';
import type { CaptureFile } from '../../container/read.ts';
import type { PixelFormatName } from '../../formats/pixel-formats.ts';
import type { Capture } from '../../frame/frame.ts';
import type { GlDevice } from '../gl/device.ts';
import { GlMachine } from '../gl/machine.ts';
import { checkArguments } from './arguments.ts';

const CALLS_PER_REPORT = 512;

export function readWebGl({ manifest, calls }: CaptureFile, onProgress?: (fraction: number) => void): Capture {
  const machine = new GlMachine();
  for (const context of manifest.contexts) machine.addContext(deviceOf(context));
  for (const warning of manifest.warnings) machine.note(warning);
  calls.forEach((call, i) => {
    if (i % CALLS_PER_REPORT === 0) onProgress?.(i / calls.length);
    checkArguments(call);
    machine.run(call);
  });
  const capture = machine.finish();
  if (capture.frames.length === 0) throw corrupt('it holds no frame');
  return capture;
}

function deviceOf(context: ContextInfo): GlDevice {
  const { api, renderer, limits, attributes, drawingBuffer } = context;
  return {
    api: api === 'webgl2' ? 'WebGL 2' : 'WebGL 1',
    gles2: api === 'webgl',
    renderer,
    limits,
    measured: context.measured,
    offered: context.extensions,
    canvas: {
      color: drawingBuffer.redBits > 8 ? 'rgba16f' : attributes.alpha ? 'rgba8' : 'rgb8',
      premultiplied: attributes.premultipliedAlpha,
      depthStencil: depthStencilFormat(context),
      samples: drawingBuffer.samples,
    },
  };
}

/** The browser may allocate both when asked for one, but then behaves as if the other were not there. */
function depthStencilFormat({ attributes, drawingBuffer }: ContextInfo): PixelFormatName | undefined {
  if (attributes.stencil) return attributes.depth ? 'depth24_stencil8' : 'stencil8';
  if (!attributes.depth) return undefined;
  return drawingBuffer.depthBits === 16 ? 'depth16' : 'depth24';
}
