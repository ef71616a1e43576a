import { count, when } from '../../../wasm/control.ts';
import { mix } from '../../../wasm/maths.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { copyBytes, I32 } from '../../../wasm/scalars.ts';
import { F4, I4, interleave } from '../../../wasm/vectors.ts';
import type { PlaneFormat } from '../memory/plane-format.ts';
import { COPY, LEVEL } from '../memory/records.ts';
import { filterLevel, type Filtering } from './filter.ts';
import { encodeTexels } from './texels.ts';

export interface CopyVariant {
  readonly source: PlaneFormat;
  readonly destination: PlaneFormat;
  /** `aligned` is pixel for pixel, with no scale or flip. */
  readonly filter: 'aligned' | 'nearest' | 'linear';
  /** How many consecutive slices of the source are mixed: the four samples of a resolve, or two layers for a 3D mip. */
  readonly slices: number;
}

/** A module whose `rows(copy, from, to)` writes some rows of a copy, resolve or mip level. */
export function copyModule({ source, destination, filter, slices }: CopyVariant): ModuleBuilder {
  const module = new ModuleBuilder();
  const how: Filtering = { ...source, kind: '2d', wrap: ['clamp', 'clamp'], compare: undefined, offset: [] };
  const texelBytes = 4 * destination.words;

  module.define('rows', [I32, I32, I32], (address, bottom, top) => {
    const copy = COPY.at(address);
    const [from, to] = [LEVEL.at(copy.int('source')), LEVEL.at(copy.int('destination'))];
    const [left, right] = [copy.int('left'), copy.int('right')];
    const perSlice = <T>(read: (skip: I32) => T): T[] =>
      Array.from({ length: slices }, (_, slice) => read(from.int('slice').mul(slice)));

    const resampled = (x: I32, y: I32): readonly I4[] => {
      const across = I4.splat(x)
        .toFloat()
        .add(F4.of([0.5, 1.5, 2.5, 3.5]));
      const coordinates = [
        across.mul(copy.floats('scaleX')).add(copy.floats('shiftX')).div(from.floats('size', 0)),
        I4.splat(y)
          .toFloat()
          .add(0.5)
          .mul(copy.floats('scaleY'))
          .add(copy.floats('shiftY'))
          .div(from.floats('size', 1)),
      ];
      const colors = perSlice((skip) => filterLevel(how, filter === 'linear', from, { coordinates }, I4.splat(skip)));
      const mean = colors[0].map((only, i) => {
        if (slices === 1) return only;
        if (slices === 2) return mix(only.asFloat(), colors[1][i].asFloat(), copy.floats('blend')).bits();
        return colors
          .map((color) => color[i].asFloat())
          .reduce((a, b) => a.add(b))
          .mul(1 / slices)
          .bits();
      });
      return interleave(encodeTexels(destination, mean));
    };

    // The common resolve needs no conversion, and nor does a plain copy.
    const isDirect =
      filter === 'aligned' && source === destination && (slices === 1 || (slices === 4 && source.encoding === 'bytes'));
    const [shiftX, shiftY] = (['shiftX', 'shiftY'] as const).map((name) => copy.floats(name).toInt().lane(0));
    const direct = (x: I32, y: I32): I4[] => {
      const start = from
        .int('faces')
        .add(y.add(shiftY).mul(from.int('pitch')))
        .add(x.add(shiftX).mul(texelBytes));
      if (slices > 1) return [meanOfBytes(perSlice((skip) => I4.load(start.add(skip))))];
      return Array.from({ length: source.words }, (_, i) => I4.load(start, 16 * i));
    };

    count(bottom, top, 1, (y) => {
      const row = to.int('faces').add(y.mul(to.int('pitch')));
      count(left, right, 4, (x) => {
        const vectors = isDirect ? direct(x, y) : resampled(x, y);
        const target = row.add(x.mul(texelBytes));
        const writeTail = (): void => {
          for (let word = 0; word < 3 * destination.words; word++) {
            const isInside = x.add(Math.floor(word / destination.words)).lt(right);
            when(isInside, () => vectors[word >> 2].storeLane(word & 3, target, 4 * word));
          }
        };
        when(x.add(4).le(right), () => vectors.forEach((vector, i) => vector.store(target, 16 * i)), writeTail);
      });
    });
  });
  return module;
}

function meanOfBytes(texels: readonly I4[]): I4 {
  const [even, odd] = [0, 8].map((shift) => {
    const half = I4.of(0x00010001 * (texels.length / 2));
    const sum = texels.reduce((total, texel) => total.add(texel.shrU(shift).and(0x00ff00ff)), half);
    return sum.shrU(Math.log2(texels.length)).and(0x00ff00ff).shl(shift);
  });
  return even.or(odd);
}

/**
 * A module that moves raw rectangles: `copy(to, toPitch, from, fromPitch, rowBytes, rows)`, and
 * `fill(to, pitch, rowBytes, rows, pattern)`, which repeats the 16 bytes at `pattern`.
 */
export function rectangleModule(): ModuleBuilder {
  const module = new ModuleBuilder();
  module.define('copy', [I32, I32, I32, I32, I32, I32], (to, toPitch, from, fromPitch, rowBytes, rows) => {
    const whole = rowBytes.and(-16);
    count(0, rows, 1, (row) => {
      const [target, origin] = [to.add(row.mul(toPitch)), from.add(row.mul(fromPitch))];
      count(0, whole, 16, (along) => I4.load(origin.add(along)).store(target.add(along)));
      when(whole.ne(rowBytes), () => copyBytes(target.add(whole), origin.add(whole), rowBytes.sub(whole)));
    });
  });
  module.define('fill', [I32, I32, I32, I32, I32], (to, pitch, rowBytes, rows, pattern) => {
    const value = I4.load(pattern);
    count(0, rows, 1, (row) => {
      const target = to.add(row.mul(pitch));
      count(0, rowBytes, 16, (along) => value.store(target.add(along)));
    });
  });
  return module;
}
