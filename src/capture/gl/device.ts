import { PIXEL_FORMATS, type PixelFormatName } from '../../formats/pixel-formats.ts';
import type { Capabilities } from '../../frame/frame.ts';

/** What a feeder knows of a GL context before its first call. */
export interface GlDevice {
  /** Such as `WebGL 2`. */
  readonly api: string;
  /** It follows the rules of OpenGL ES 2.0, and not those of 3.0. */
  readonly gles2: boolean;
  readonly renderer: string;
  readonly limits: Capabilities['limits'];
  /** Found by drawing, where that could be done. Some drivers report fewer subpixel bits than they use. */
  readonly measured?: Pick<Capabilities, 'subpixelBits' | 'derivatives'>;
  /** The extensions on offer. */
  readonly offered: readonly string[];
  readonly canvas: {
    readonly color: PixelFormatName;
    readonly premultiplied: boolean;
    readonly depthStencil: PixelFormatName | undefined;
    /** 0 without multisampling. */
    readonly samples: number;
  };
}

const HALF_TARGETS = 'EXT_color_buffer_half_float';
const FORMATS = Object.keys(PIXEL_FORMATS) as PixelFormatName[];

export function capabilitiesOf(device: GlDevice, extensions: readonly string[]): Capabilities {
  const { api, gles2, renderer, limits, offered, measured } = device;
  const greatest = (name: string, fallback: number) => [limits[name] ?? fallback].flat().at(-1) ?? fallback;
  const lacking = (extension: string, suffix: string) =>
    extensions.includes(extension) ? [] : FORMATS.filter((name) => name.endsWith(suffix) && name !== 'depth32f');
  return {
    api,
    renderer,
    subpixelBits: measured?.subpixelBits ?? greatest('SUBPIXEL_BITS', 8),
    derivatives: measured?.derivatives ?? 'coarse',
    maxPointSize: greatest('ALIASED_POINT_SIZE_RANGE', 1),
    maxLineWidth: greatest('ALIASED_LINE_WIDTH_RANGE', 1),
    extensions,
    limits,
    unfilterable: [
      ...lacking('OES_texture_float_linear', '32f'),
      ...(gles2 ? lacking('OES_texture_half_float_linear', '16f') : []),
    ],
    // WebGL 1 turns on float targets with float textures, and both versions turn on float blending with float targets.
    unrenderable: gles2 ? [] : lacking('EXT_color_buffer_float', extensions.includes(HALF_TARGETS) ? '32f' : 'f'),
    unblendable: offered.includes('EXT_float_blend') ? [] : lacking('EXT_float_blend', '32f'),
  };
}
