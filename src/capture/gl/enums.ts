import { GL, enumName, type GlEnumName } from '../../container/gl-enums.ts';
import type { Topology } from '../../frame/operations.ts';
import type { BlendEquation, BlendFactor, Comparison, StencilAction, Wrap } from '../../frame/state.ts';
import type { TextureKind } from '../../shader/program.ts';
import { Rejection } from './errors.ts';

/** GL's names for the values of one of the Frame's types. */
class EnumTable<Value> {
  private readonly values = new Map<number, Value>();
  private readonly names = new Map<Value, string>();

  constructor(entries: Partial<Record<GlEnumName, Value>>) {
    for (const [name, value] of Object.entries(entries)) {
      this.values.set(GL[name as GlEnumName], value);
      this.names.set(value, name);
    }
  }

  find(glEnum: number): Value | undefined {
    return this.values.get(glEnum);
  }

  read(glEnum: number): Value {
    const value = this.values.get(glEnum);
    if (value === undefined) throw new Rejection(`${enumName(glEnum)} is not allowed here`);
    return value;
  }

  nameOf(value: Value): string {
    return this.names.get(value) ?? String(value);
  }
}

export const COMPARISONS = new EnumTable<Comparison>({
  NEVER: 'never',
  LESS: 'less',
  EQUAL: 'equal',
  LEQUAL: 'lessEqual',
  GREATER: 'greater',
  NOTEQUAL: 'notEqual',
  GEQUAL: 'greaterEqual',
  ALWAYS: 'always',
});

export const STENCIL_ACTIONS = new EnumTable<StencilAction>({
  KEEP: 'keep',
  ZERO: 'zero',
  REPLACE: 'replace',
  INCR: 'increment',
  DECR: 'decrement',
  INVERT: 'invert',
  INCR_WRAP: 'incrementWrap',
  DECR_WRAP: 'decrementWrap',
});

export const BLEND_FACTORS = new EnumTable<BlendFactor>({
  ZERO: 'zero',
  ONE: 'one',
  SRC_COLOR: 'srcColor',
  SRC_ALPHA: 'srcAlpha',
  DST_COLOR: 'dstColor',
  DST_ALPHA: 'dstAlpha',
  CONSTANT_COLOR: 'constantColor',
  CONSTANT_ALPHA: 'constantAlpha',
  ONE_MINUS_SRC_COLOR: 'oneMinusSrcColor',
  ONE_MINUS_SRC_ALPHA: 'oneMinusSrcAlpha',
  ONE_MINUS_DST_COLOR: 'oneMinusDstColor',
  ONE_MINUS_DST_ALPHA: 'oneMinusDstAlpha',
  ONE_MINUS_CONSTANT_COLOR: 'oneMinusConstantColor',
  ONE_MINUS_CONSTANT_ALPHA: 'oneMinusConstantAlpha',
  SRC_ALPHA_SATURATE: 'srcAlphaSaturate',
  SRC1_COLOR_WEBGL: 'secondColor',
  SRC1_ALPHA_WEBGL: 'secondAlpha',
  ONE_MINUS_SRC1_COLOR_WEBGL: 'oneMinusSecondColor',
  ONE_MINUS_SRC1_ALPHA_WEBGL: 'oneMinusSecondAlpha',
});

export const BLEND_OPERATIONS = new EnumTable<BlendEquation['operation']>({
  FUNC_ADD: 'add',
  FUNC_SUBTRACT: 'subtract',
  FUNC_REVERSE_SUBTRACT: 'reverseSubtract',
  MIN: 'min',
  MAX: 'max',
});

export const FACES = new EnumTable<'front' | 'back' | 'both'>({ FRONT: 'front', BACK: 'back', FRONT_AND_BACK: 'both' });
export const WINDINGS = new EnumTable<'cw' | 'ccw'>({ CW: 'cw', CCW: 'ccw' });
export const FILTERS = new EnumTable<'nearest' | 'linear'>({ NEAREST: 'nearest', LINEAR: 'linear' });

export const MIN_FILTERS = new EnumTable<`${'nearest' | 'linear'} ${'none' | 'nearest' | 'linear'}`>({
  NEAREST: 'nearest none',
  LINEAR: 'linear none',
  NEAREST_MIPMAP_NEAREST: 'nearest nearest',
  LINEAR_MIPMAP_NEAREST: 'linear nearest',
  NEAREST_MIPMAP_LINEAR: 'nearest linear',
  LINEAR_MIPMAP_LINEAR: 'linear linear',
});

export const WRAPS = new EnumTable<Wrap>({
  REPEAT: 'repeat',
  MIRRORED_REPEAT: 'mirror',
  CLAMP_TO_EDGE: 'clamp',
  MIRROR_CLAMP_TO_EDGE_EXT: 'mirrorOnce',
});

export const TEXTURE_KINDS = new EnumTable<TextureKind>({
  TEXTURE_2D: '2d',
  TEXTURE_CUBE_MAP: 'cube',
  TEXTURE_2D_ARRAY: 'array',
  TEXTURE_3D: '3d',
});

export const TOPOLOGIES = new EnumTable<Topology>({
  POINTS: 'points',
  LINES: 'lines',
  LINE_STRIP: 'lineStrip',
  LINE_LOOP: 'lineLoop',
  TRIANGLES: 'triangles',
  TRIANGLE_STRIP: 'triangleStrip',
  TRIANGLE_FAN: 'triangleFan',
});

export const INDEX_BYTES = new EnumTable<1 | 2 | 4>({ UNSIGNED_BYTE: 1, UNSIGNED_SHORT: 2, UNSIGNED_INT: 4 });

export const VERTEX_TYPES = new EnumTable<`${'float' | 's' | 'u'} ${8 | 10 | 16 | 32}`>({
  BYTE: 's 8',
  UNSIGNED_BYTE: 'u 8',
  SHORT: 's 16',
  UNSIGNED_SHORT: 'u 16',
  INT: 's 32',
  UNSIGNED_INT: 'u 32',
  INT_2_10_10_10_REV: 's 10',
  UNSIGNED_INT_2_10_10_10_REV: 'u 10',
  HALF_FLOAT: 'float 16',
  FLOAT: 'float 32',
});
