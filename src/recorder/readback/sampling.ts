import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { CUBE_FACES, textureTargetOf, type Level } from '../idle/objects.ts';
import { attachCall, type Attachable } from '../snapshot/attachments.ts';
import { withCopyPass, type CopyPass } from './copy-pass.ts';
import type { Size, TexelKind } from './texel-kinds.ts';

/** For each face of a cube, the matrix that takes (s, t, 1) to a direction. */
const FACE_AXES = [
  [0, 0, -1, 0, -1, 0, 1, 0, 0],
  [0, 0, 1, 0, -1, 0, -1, 0, 0],
  [1, 0, 0, 0, 0, 1, 0, 1, 0],
  [1, 0, 0, 0, 0, -1, 0, -1, 0],
  [1, 0, 0, 0, -1, 0, 0, 0, 1],
  [-1, 0, 0, 0, -1, 0, 0, 0, -1],
];

const UNIFORMS = 'precision highp float; precision highp int; uniform vec2 size; uniform mat3 face; uniform int part;';
const DIRECTION = 'face * vec3(2.0 * gl_FragCoord.xy / size - 1.0, 1.0)';

/** `part` is the layer. */
function webGl2Source(target: number, { encoding }: TexelKind): string {
  const prefix = encoding === 'int' ? 'i' : encoding === 'uint' ? 'u' : '';
  const layered = 'texelFetch(source, ivec3(gl_FragCoord.xy, part), 0)';
  const [shape, texel] = {
    [GL.TEXTURE_2D]: ['2D', 'texelFetch(source, ivec2(gl_FragCoord.xy), 0)'],
    [GL.TEXTURE_3D]: ['3D', layered],
    [GL.TEXTURE_2D_ARRAY]: ['2DArray', layered],
  }[target] ?? ['Cube', `textureLod(source, ${DIRECTION}, 0.0)`];
  return `#version 300 es
    ${UNIFORMS}
    uniform highp ${prefix}sampler${shape} source;
    out uvec4 bits;
    void main() { bits = ${prefix ? 'uvec4' : 'floatBitsToUint'}(${texel}); }`;
}

/**
 * `part` is the channel, whose float is spelt out in the four bytes of the output. A target of the level's size makes
 * the GPU choose that level, as WebGL 1 has no other way to name one.
 */
function webGl1Source(target: number): string {
  const [shape, place] = target === GL.TEXTURE_2D ? ['2D', 'gl_FragCoord.xy / size'] : ['Cube', DIRECTION];
  return `${UNIFORMS}
    uniform highp sampler${shape} source;
    void main() {
      vec4 texel = texture${shape}(source, ${place});
      float value = part == 0 ? texel.r : part == 1 ? texel.g : part == 2 ? texel.b : texel.a;
      float magnitude = abs(value);
      float exponent = clamp(floor(log2(magnitude)), -126.0, 126.0);
      float significand = magnitude * exp2(-exponent);
      if (significand >= 2.0) { significand *= 0.5; exponent += 1.0; }
      if (significand < 1.0) { significand *= 2.0; exponent -= 1.0; }
      float fraction = (significand - 1.0) * 8388608.0;
      float biased = exponent + 127.0;
      vec4 bytes = vec4(
        mod(fraction, 256.0),
        mod(floor(fraction / 256.0), 256.0),
        floor(fraction / 65536.0) + 128.0 * mod(biased, 2.0),
        floor(biased / 2.0) + (value < 0.0 ? 128.0 : 0.0));
      if (magnitude > 3.4028234e38) bytes = vec4(0.0, 0.0, 128.0, value < 0.0 ? 255.0 : 127.0);
      gl_FragColor = magnitude == 0.0 ? vec4(0.0) : bytes / 255.0;
    }`;
}

/** The 32 bits that a shader gets for each channel of each texel of a level. */
export function sampleLevel(
  context: TrackedContext,
  texture: WebGLTexture,
  level: Level,
  kind: TexelKind,
): Uint32Array | undefined {
  const { gl, isWebGl2 } = context;
  const target = textureTargetOf(level.target);
  const fragment = isWebGl2 ? webGl2Source(target, kind) : webGl1Source(target);
  return withCopyPass(context, { fragment }, level, (pass) => {
    gl.uniform1i(pass.uniform('source'), gl.getParameter(GL.ACTIVE_TEXTURE) - GL.TEXTURE0);
    gl.uniform2f(pass.uniform('size'), level.width, level.height);
    gl.uniformMatrix3fv(pass.uniform('face'), false, FACE_AXES[Math.max(0, CUBE_FACES.indexOf(level.target))]);
    gl.bindTexture(target, texture);
    if (isWebGl2) gl.bindSampler(gl.getParameter(GL.ACTIVE_TEXTURE) - GL.TEXTURE0, null);

    const changed = exactSampling(context, level.level)
      .map(([name, value]) => ({ name, value, before: gl.getTexParameter(target, name) }))
      .filter(({ value, before }) => value !== before);
    for (const { name, value } of changed) gl.texParameteri(target, name, value);
    const rgba = isWebGl2 ? readLayers(context, pass, level) : readChannels(context, pass, level, kind);
    for (const { name, before } of changed) gl.texParameterf(target, name, before);
    return rgba;
  });
}

/** The parameters under which a texture is complete and gives single texels of one level. */
function exactSampling(context: TrackedContext, level: number): number[][] {
  return [
    [GL.TEXTURE_MAG_FILTER, GL.NEAREST],
    [GL.TEXTURE_MIN_FILTER, context.isWebGl2 || level === 0 ? GL.NEAREST : GL.NEAREST_MIPMAP_NEAREST],
    [GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE],
    [GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE],
    ...(context.isWebGl2 ? [[GL.TEXTURE_BASE_LEVEL, level]] : []),
    ...(context.isWebGl2 ? [[GL.TEXTURE_COMPARE_MODE, GL.NONE]] : []),
    ...(context.hasExtension('EXT_texture_filter_anisotropic') ? [[GL.TEXTURE_MAX_ANISOTROPY_EXT, 1]] : []),
    ...(context.hasExtension('WEBGL_stencil_texturing')
      ? [[GL.DEPTH_STENCIL_TEXTURE_MODE_WEBGL, GL.DEPTH_COMPONENT]]
      : []),
  ];
}

function readLayers({ gl }: TrackedContext, pass: CopyPass, { width, height, depth }: Size): Uint32Array {
  const layerWords = 4 * width * height;
  const rgba = new Uint32Array(layerWords * depth);
  for (let layer = 0; layer < depth; layer++) {
    gl.uniform1i(pass.uniform('part'), layer);
    pass.run(rgba.subarray(layer * layerWords));
  }
  return rgba;
}

function readChannels({ gl }: TrackedContext, pass: CopyPass, { width, height }: Size, kind: TexelKind): Uint32Array {
  const words = new Uint32Array(width * height);
  const rgba = new Uint32Array(4 * words.length);
  for (const channel of kind.channels) {
    gl.uniform1i(pass.uniform('part'), channel);
    pass.run(new Uint8Array(words.buffer));
    for (let i = 0; i < words.length; i++) rgba[4 * i + channel] = words[i];
  }
  return rgba;
}

const MARK_SOURCE = '#version 300 es\nout highp uvec4 mark; void main() { mark = uvec4(1u); }';

/** No shader can read stencil, so each bit is tested by a draw. WebGL 2 only. */
export function testStencil(context: TrackedContext, image: Attachable, size: Size): Uint8Array | undefined {
  const { gl } = context;
  const count = size.width * size.height;
  return withCopyPass(context, { fragment: MARK_SOURCE }, size, (pass) => {
    const stencil = new Uint8Array(count * size.depth);
    const marks = new Uint32Array(4 * count);
    gl.enable(GL.STENCIL_TEST);
    gl.stencilMask(0);
    for (let layer = 0; layer < size.depth; layer++) {
      context.run(attachCall({ ...image, point: GL.STENCIL_ATTACHMENT, layer }));
      for (let bit = 1; bit < 256; bit *= 2) {
        gl.clearBufferuiv(GL.COLOR, 0, [0, 0, 0, 0]);
        gl.stencilFunc(GL.EQUAL, bit, bit);
        pass.run(marks);
        for (let i = 0; i < count; i++) stencil[layer * count + i] |= bit * marks[4 * i];
      }
    }
    return stencil;
  });
}
