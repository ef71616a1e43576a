import { count } from '../../../wasm/control.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import { I4, interleave, transpose } from '../../../wasm/vectors.ts';
import type { PlaneFormat } from '../memory/plane-format.ts';
import { ATTACHMENT, CLEAR, QUADS_ACROSS, THREAD, TILE_QUADS, TILE_SIZE } from '../memory/records.ts';
import { LANE_X, LANE_Y, type SampleCount } from './samples.ts';
import { encodeClear } from './texels.ts';

/**
 * A module that moves one plane of a tile, at address `plane` in the thread's memory.
 *
 * - `load` and `store` take (thread, plane, attachment, width, height), with the size of the tile's part of the image.
 * - `fill` and `clear` take (thread, plane, clear). `fill` ignores the clear's bounds and mask.
 */
export function tileModule(format: PlaneFormat, samples: SampleCount): ModuleBuilder {
  const module = new ModuleBuilder();
  const { words } = format;
  const sampleBytes = 16 * words;
  const quadBytes = sampleBytes * samples;

  /** Visits each sample of each quad, with its address in the tile and those of its two rows in the image. */
  const defineMove = (name: string, move: (quad: I32, lower: I32, upper: I32) => void): void =>
    module.define(name, [I32, I32, I32, I32, I32], (threadAddress, plane, record, width, height) => {
      const [thread, attachment] = [THREAD.at(threadAddress), ATTACHMENT.at(record)];
      const pitch = attachment.int('pitch');
      const corner = attachment
        .int('address')
        .add(thread.int('tileY').mul(pitch))
        .add(thread.int('tileX').mul(4 * words));
      count(0, height, 2, (y) =>
        count(0, samples, 1, (sample) => {
          const lower = corner.add(sample.mul(attachment.int('slice'))).add(y.mul(pitch));
          const upper = lower.add(pitch);
          const quads = plane.add(y.mul((QUADS_ACROSS / 2) * quadBytes)).add(sample.mul(sampleBytes));
          count(0, width.mul(4 * words), 8 * words, (along) =>
            move(quads.add(along.mul(2 * samples)), lower.add(along), upper.add(along)),
          );
        }),
      );
    });

  defineMove('load', (quad, lower, upper) =>
    readQuad(words, lower, upper).forEach((word, i) => word.store(quad, 16 * i)),
  );
  defineMove('store', (quad, lower, upper) => {
    const vectors = Array.from({ length: words }, (_, i) => I4.load(quad, 16 * i));
    writeQuad(vectors, lower, upper);
  });

  const defineClear = (name: string, whole: boolean): void =>
    module.define(name, [I32, I32, I32], (threadAddress, plane, record) => {
      const [thread, clear] = [THREAD.at(threadAddress), CLEAR.at(record)];
      const value = encodeClear(
        format,
        [0, 1, 2, 3].map((i) => clear.ints('value', i)),
      );
      count(0, TILE_QUADS, 1, (index) => {
        const x = I4.splat(thread.int('tileX').add(index.shl(1).and(TILE_SIZE - 1))).add(I4.of(LANE_X));
        const y = I4.splat(thread.int('tileY').add(index.divU(QUADS_ACROSS).shl(1))).add(I4.of(LANE_Y));
        const [left, bottom, right, top] = [0, 1, 2, 3].map((i) => clear.ints('bounds', i));
        const inside = left.le(x).and(x.le(right)).and(bottom.le(y)).and(y.le(top));
        const quad = plane.add(index.mul(quadBytes));
        for (let offset = 0; offset < quadBytes; offset += 16) {
          const word = (offset / 16) % words;
          const merged = inside.and(clear.ints('mask', word)).select(value[word], I4.load(quad, offset));
          (whole ? value[word] : merged).store(quad, offset);
        }
      });
    });
  defineClear('fill', true);
  defineClear('clear', false);
  return module;
}

function readQuad(words: number, lower: I32, upper: I32): I4[] {
  if (words === 1) return [I4.loadHalves(lower, upper)];
  const [a, b] = [I4.load(lower), I4.load(upper)];
  if (words === 2) return [a.shuffle([0, 2, 4, 6], b), a.shuffle([1, 3, 5, 7], b)];
  return transpose([a, I4.load(lower, 16), b, I4.load(upper, 16)]);
}

function writeQuad(words: readonly I4[], lower: I32, upper: I32): void {
  const texels = interleave(words);
  if (texels.length === 1) {
    texels[0].storeHalf(0, lower);
    texels[0].storeHalf(1, upper);
    return;
  }
  const perRow = texels.length / 2;
  texels.forEach((vector, i) => vector.store(i < perRow ? lower : upper, 16 * (i % perRow)));
}
