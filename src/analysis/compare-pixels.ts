import { blankPixels, convertPixels } from '../formats/pixel-codec.ts';
import { PIXEL_FORMATS, isIntegerFormat, type PixelFormatName, type Pixels } from '../formats/pixel-formats.ts';

/** Two GPUs that both follow the specification round and filter a little differently. These say how much is little. */
const COLOR_STEPS = 8;
const FLOAT_RATIO = 0.01;
/** Rounding noise around zero, as a share of the channel's largest value or of 1, whichever is less. */
const FLOAT_NOISE = 1e-5;

export type ComparisonRule = 'color' | 'float' | 'exact';

/** Per pixel: 0 where the two are the same, `CLOSE` where the rule allows the difference, else `DIFFERENT`. */
export type Verdicts = Uint8Array;
export const CLOSE = 1;
export const DIFFERENT = 2;

export function ruleFor(format: PixelFormatName): ComparisonRule {
  if (isIntegerFormat(format)) return 'exact';
  const { kind } = PIXEL_FORMATS[format].channels[0];
  return kind === 'unorm' || kind === 'snorm' ? 'color' : 'float';
}

/** Compares by the rule of the reference's format. Every pixel differs when the sizes do. */
export function comparePixels(reference: Pixels, other: Pixels): Verdicts {
  const verdicts = new Uint8Array(reference.width * reference.height);
  if (reference.width !== other.width || reference.height !== other.height) return verdicts.fill(DIFFERENT);
  // Going through the reference's format drops the channels and the precision that it could not have kept.
  const alike = convertPixels(other, reference.format);
  const both = (format: PixelFormatName) => [reference, alike].map((pixels) => convertPixels(pixels, format).bytes);
  const rule = ruleFor(reference.format);
  if (rule === 'color') {
    const [a, b] = both('rgba8');
    compareBytes(a, b, COLOR_STEPS, verdicts);
  } else if (rule === 'float') {
    const [a, b] = both('rgba32f').map((bytes) => new Float32Array(new Uint8Array(bytes).buffer));
    for (let channel = 0; channel < 4; channel++) compareFloats(a, b, channel, verdicts);
  } else {
    compareBytes(reference.bytes, alike.bytes, 0, verdicts);
  }
  return verdicts;
}

export function countAtLeast(verdicts: Verdicts, level: typeof CLOSE | typeof DIFFERENT): number {
  let count = 0;
  for (let i = 0; i < verdicts.length; i++) if (verdicts[i] >= level) count++;
  return count;
}

/** The reference in dim grey, with close pixels in blue and different ones in red. */
export function paintDifference(reference: Pixels, verdicts: Verdicts): Pixels {
  const source = convertPixels(reference, 'rgba8').bytes;
  const painted = blankPixels('rgba8', reference.width, reference.height);
  const words = new Uint32Array(painted.bytes.buffer);
  for (let i = 0; i < words.length; i++) {
    const grey = (source[i * 4] + 2 * source[i * 4 + 1] + source[i * 4 + 2]) >> 4;
    if (verdicts[i] === DIFFERENT) words[i] = 0xff5252ff;
    else words[i] = 0xff000000 + grey * 0x010101 + (verdicts[i] === CLOSE ? 0x682800 : 0);
  }
  return painted;
}

function compareBytes(a: Uint8Array, b: Uint8Array, allowed: number, verdicts: Verdicts): void {
  const size = a.length / verdicts.length;
  for (let pixel = 0, i = 0; pixel < verdicts.length; pixel++) {
    let largest = 0;
    for (const end = i + size; i < end; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
    if (largest > 0) verdicts[pixel] = largest > allowed ? DIFFERENT : CLOSE;
  }
}

function compareFloats(a: Float32Array, b: Float32Array, channel: number, verdicts: Verdicts): void {
  let largest = 0;
  for (let i = channel; i < a.length; i += 4) if (Math.abs(a[i]) > largest) largest = Math.abs(a[i]);
  const noise = FLOAT_NOISE * Math.min(largest, 1);
  for (let pixel = 0, i = channel; i < a.length; pixel++, i += 4) {
    if (a[i] === b[i] || (Number.isNaN(a[i]) && Number.isNaN(b[i]))) continue;
    const gap = Math.abs(a[i] - b[i]);
    const close = Number.isFinite(gap) && gap <= noise + FLOAT_RATIO * Math.max(Math.abs(a[i]), Math.abs(b[i]));
    verdicts[pixel] = Math.max(verdicts[pixel], close ? CLOSE : DIFFERENT);
  }
}
