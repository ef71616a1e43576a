import { expect, test } from 'vitest';
import { verify } from '../../src/analysis/verify.ts';
import { describeCapture } from '../../src/api/info.ts';
import { compressedCoding } from '../../src/capture/gl/formats.ts';
import { GL } from '../../src/container/gl-enums.ts';
import { BLOCK_FORMATS, decodeBlocks } from '../../src/formats/block-formats.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { useBrowser } from '../support/browser.ts';
import { partsAndLayers, fetchEveryTexel } from './compressed-scenes.ts';
import { recordScene } from './transfer-kit.ts';

const browser = useBrowser();
const gpu = new SoftwareGpu();
const floatsOf = ({ bytes }) => new Float32Array(bytes.slice().buffer);

const SIDE = 128;
let seed = 1;
const noise = (length) => Uint8Array.from({ length }, () => (seed = (seed * 48271) % 0x7fffffff) >> 8);

/** Left to chance, some modes would be rare, and nearly every ASTC block would be illegal. */
function randomBlock(name, index) {
  const block = noise(BLOCK_FORMATS[name].bytes);
  if (name.startsWith('bc7')) block[0] = (block[0] | 1) << (index % 9);
  if (name === 'etc1' && block[3] & 2) for (let i = 0; i < 3; i++) block[i] = (block[i] & 0x7f) + 64;
  if (!name.startsWith('astc') || index % 4 === 0) return block;
  if (index % 32 === 1) block.set(index & 32 ? [0xfc, 0xfd, 255, 255, 255, 255, 255, 255] : [0xfc, 0x0d]);
  const isError = decodeBlocks(name, 1, 1, block).bytes.join() === '255,0,255,255';
  return isError && index % 32 !== 1 ? randomBlock(name, index) : block;
}

function randomImage(format) {
  const { compression } = compressedCoding(format);
  const block = BLOCK_FORMATS[compression];
  // Only ASTC lets blocks overhang the first level.
  const side = compression.startsWith('astc') ? SIDE - 1 : SIDE;
  const length = Math.ceil(side / block.width) * Math.ceil(side / block.height);
  const bytes = Array.from({ length }, (_, i) => [...randomBlock(compression, i)]).flat();
  return { format, width: side, height: side, bytes };
}

/** Where the specification's results are finer than a byte, decoders round them differently: by one step. */
function allowedGap({ compression, format }) {
  // SwiftShader scales EAC by a power of two, and adds to signed values the 4 that only unsigned ones should get.
  if (compression.startsWith('eac')) return /snorm/.test(format) ? 5 / 1023 : 1 / 2047;
  const rounds = /^(bc[1-5]|astc)/.test(compression);
  // The widest step of sRGB is 0.009, and browsers approximate its curve.
  if (format === 'srgb8_alpha8') return rounds ? 0.01 : 0.001;
  return rounds ? 1.01 / (/snorm/.test(format) ? 127 : 255) : 1e-6;
}

test.each([
  ['WEBGL_compressed_texture_s3tc', /_RGBA?_S3TC/, 4],
  ['WEBGL_compressed_texture_s3tc_srgb', /SRGB.*S3TC/, 4],
  ['EXT_texture_compression_rgtc', /RGTC/, 4],
  ['EXT_texture_compression_bptc', /BPTC/, 4],
  ['WEBGL_compressed_texture_etc1', /ETC1/, 1],
  ['WEBGL_compressed_texture_etc', /ETC2|EAC/, 10],
  ['WEBGL_compressed_texture_astc', /ASTC/, 28],
])('random blocks decode as in the browser: %s', async (extension, names, count) => {
  const images = Object.keys(GL).flatMap((name) => (names.test(name) ? randomImage(GL[name]) : []));
  const capture = await recordScene(await browser(), fetchEveryTexel, { argument: { extension, images, side: SIDE } });
  const replay = gpu.load(capture);
  const { draws } = capture.frames[0];
  const results = [];
  for (const [draw, { operation }] of draws.entries()) {
    if (operation.kind !== 'readImage') continue;
    const [[image]] = draws[draw - 1].state.textures[0].texture.levels;
    await replay.seek({ frame: 0, draw });
    const [recorded, replayed] = [operation.recorded(), replay.readSurface(operation.source, 'color')].map(floatsOf);
    const row = 4 * image.width;
    const gapAt = (i) => Math.abs(recorded[i] - replayed[Math.floor(i / row) * 4 * SIDE + (i % row)]);
    const gap = recorded.reduce((widest, _, i) => Math.max(widest, gapAt(i)), 0);
    results.push({ name: image.compression, gap, ok: gap <= allowedGap(image) });
  }
  replay.dispose();
  expect(capture.notes).toEqual([]);
  expect(new Set(results.map(({ name }) => name)).size).toBe(count);
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
});

test.each([{ frames: 2 }, { when: 'window.ready' }])('parts, levels, faces and layers match: %o', async (options) => {
  const capture = await recordScene(await browser(), partsAndLayers, options);
  const replay = gpu.load(capture);
  const result = await verify(capture, (work) => work(replay), { tolerancePercent: 0 });
  replay.dispose();
  expect(capture.notes).toEqual([]);
  expect(result).toMatchObject({ ok: true, problems: [] });
  expect(describeCapture(capture).resources).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ description: '8×8 etc2_rgb, 4 levels', bytes: 56 }),
      expect.objectContaining({ description: '16×16 astc_6x5', bytes: 192 }),
      expect.objectContaining({ description: '8×8×4 array bc3', bytes: 256 }),
    ]),
  );
});
