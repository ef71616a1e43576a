import { GL } from '../../container/gl-enums.ts';
import { floatToHalf } from '../../formats/floats.ts';
import type { TrackedContext } from '../idle/context.ts';
import { withCopyPass } from './copy-pass.ts';

export interface AttributeLayout {
  readonly size: number;
  readonly type: number;
  readonly isNormalized: boolean;
  readonly isInteger: boolean;
  readonly stride: number;
  readonly offset: number;
}

const WIDTH = 1024;
const PACKED = [10, 10, 10, 2];
const SIGNED: number[] = [GL.BYTE, GL.SHORT, GL.INT, GL.INT_2_10_10_10_REV];
const BITS = new Map<number, number>([
  [GL.BYTE, 8],
  [GL.UNSIGNED_BYTE, 8],
  [GL.SHORT, 16],
  [GL.UNSIGNED_SHORT, 16],
  [GL.HALF_FLOAT, 16],
]);

export function attributeLayout({ gl }: TrackedContext, index: number): AttributeLayout {
  const get = (name: number) => gl.getVertexAttrib(index, name);
  return {
    size: get(GL.VERTEX_ATTRIB_ARRAY_SIZE),
    type: get(GL.VERTEX_ATTRIB_ARRAY_TYPE),
    isNormalized: get(GL.VERTEX_ATTRIB_ARRAY_NORMALIZED),
    isInteger: get(GL.VERTEX_ATTRIB_ARRAY_INTEGER),
    stride: get(GL.VERTEX_ATTRIB_ARRAY_STRIDE),
    offset: gl.getVertexAttribOffset(index, GL.VERTEX_ATTRIB_ARRAY_POINTER),
  };
}

/**
 * A deleted buffer can no longer be bound, but a vertex array that holds it still draws from it. This fills in the
 * bytes of `data` that an attribute of the bound vertex array sees, by drawing each element as a point. WebGL 2 only.
 */
export function readAttribute(context: TrackedContext, index: number, data: Uint8Array): boolean {
  const layout = attributeLayout(context, index);
  const { size, type, offset } = layout;
  const isPacked = type === GL.INT_2_10_10_10_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV;
  const widths = isPacked ? PACKED : Array.from({ length: size }, () => BITS.get(type) ?? 32);
  const elementBytes = widths.reduce((sum, bits) => sum + bits) / 8;
  const stride = layout.stride || elementBytes;
  const count = Math.floor((data.length - offset - elementBytes) / stride) + 1;
  if (count <= 0) return true;
  const words = fetchElements(context, index, layout, count);
  if (!words) return false;

  const floats = new Float32Array(words.buffer);
  const signBits = SIGNED.includes(type) ? 1 : 0;
  const stored = (at: number, bits: number): number => {
    if (layout.isInteger || type === GL.FLOAT) return words[at];
    if (type === GL.HALF_FLOAT) return floatToHalf(floats[at]);
    const greatest = 2 ** (bits - signBits) - 1;
    return Math.min(greatest, Math.round(floats[at] * (layout.isNormalized ? greatest : 1)));
  };

  for (let element = 0; element < count; element++) {
    const values = widths.map((bits, i) => stored(4 * element + i, bits));
    const fields = isPacked ? [values.reduce((word, value, i) => word | ((value & 1023) << (10 * i)), 0)] : values;
    const fieldBytes = elementBytes / fields.length;
    for (let byte = 0; byte < elementBytes; byte++) {
      data[offset + element * stride + byte] = fields[Math.floor(byte / fieldBytes)] >> (8 * (byte % fieldBytes));
    }
  }
  return true;
}

/** The 32 bits that a shader gets for each of the four components of each element. */
function fetchElements(context: TrackedContext, index: number, layout: AttributeLayout, count: number) {
  const { gl } = context;
  const size = { width: WIDTH, height: Math.ceil(count / WIDTH), depth: 1 };
  const prefix = layout.isInteger ? (SIGNED.includes(layout.type) ? 'i' : 'u') : '';
  const vertex = `#version 300 es
    layout(location = ${index}) in ${prefix}vec4 element;
    uniform vec2 size;
    flat out uvec4 fetched;
    void main() {
      fetched = ${prefix ? 'uvec4' : 'floatBitsToUint'}(element);
      gl_Position = vec4((vec2(gl_VertexID % ${WIDTH}, gl_VertexID / ${WIDTH}) + 0.5) / size * 2.0 - 1.0, 0, 1);
      gl_PointSize = 1.0;
    }`;
  const fragment = `#version 300 es
    flat in highp uvec4 fetched; out highp uvec4 bits; void main() { bits = fetched; }`;
  return withCopyPass(context, { vertex, fragment }, size, (pass) => {
    const words = new Uint32Array(4 * size.width * size.height);
    const divisor = gl.getVertexAttrib(index, GL.VERTEX_ATTRIB_ARRAY_DIVISOR);
    gl.uniform2f(pass.uniform('size'), size.width, size.height);
    gl.vertexAttribDivisor(index, 0);
    pass.run(words, GL.POINTS, count);
    gl.vertexAttribDivisor(index, divisor);
    return words;
  });
}
