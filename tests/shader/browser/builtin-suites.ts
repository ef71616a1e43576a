import { TEXTURE_FUNCTIONS } from '../../../src/shader/glsl/builtins/textures.ts';
import { suite } from './suite.ts';

const list = (text) => text.trim().split(/\s*\|\|\|\s*|\n\s*/);

/** SwiftShader's sine and cosine are good to about 2^-11, which is all that Vulkan asks. */
const transcendental = suite(
  'transcendental functions',
  list(`
    sin(a * 3.0) ||| cos(a * 3.0) ||| tan(a * 0.5) ||| asin(a * 0.5) ||| acos(a * 0.5) ||| atan(a) ||| atan(a, b)
    sinh(a) ||| cosh(a) ||| tanh(a * 9.0) ||| asinh(a) ||| acosh(abs(a) + 1.0) ||| atanh(a * 0.5)
    exp(a) ||| log(abs(a)) ||| exp2(a * 9.0) ||| log2(abs(a)) ||| pow(abs(a), b) ||| inversesqrt(abs(a))
    vec4(pow(abs(a.x), 0.5), pow(abs(a.y), 2.0), pow(abs(a.z), 5.0), pow(abs(a.w), 16.0))
    const vec4 k = vec4(sin(1.0), pow(2.5, 1.5), atan(1.0, -2.0), exp(2.0)); r = k;
  `),
  { tolerance: 1e-3 },
);

const common = suite(
  'common, geometric and relational functions',
  list(`
    radians(a) ||| degrees(a) ||| sqrt(abs(a)) ||| sign(vec4(i)) ||| floor(a) ||| ceil(a) ||| trunc(a) ||| round(a)
    roundEven(a * 16.0) ||| fract(a) ||| mod(a, 0.5) ||| mod(a, vec4(2, -1, 0.25, 4))
    vec4 w; r = modf(a, w) + 9.0 * w;
    min(a, b) ||| max(a, 0.5) ||| clamp(a, -0.5, 1.0) ||| clamp(a, -abs(b), abs(c)) ||| mix(a, b, c) ||| mix(a, b, c.x)
    mix(a, b, lessThan(c, a)) ||| mix(a, b, vec4(greaterThan(c, a))) ||| step(a, b) ||| step(a.x, a)
    smoothstep(-1.0, 1.5, a) ||| smoothstep(b, b + 2.0, a)
    vec4 x = intBitsToFloat(ivec4(0x7f800000) + min(i, 1) * (j & 1)); r = vec4(isnan(x)) + 2.0 * vec4(isinf(x));
    uintBitsToFloat(floatBitsToUint(a) ^ 0x80400000u)
    vec4(unpackSnorm2x16(uint(i.x) * 0x1234567u), unpackUnorm2x16(uint(i.y) * 0x1234567u))
    vec4(unpackHalf2x16(uint(j.x) * 0x1123f567u & 0xbfffbfffu), unpackHalf2x16(0xc5003555u))
    vec4(length(a), length(a.x), distance(a.xy, b.xy), dot(a.xyz, b.xyz)) ||| vec4(cross(a.xyz, b.xyz), normalize(c.x))
    normalize(a) ||| faceforward(a, b, c) ||| reflect(a, b) ||| refract(normalize(a), normalize(b), 1.2)
    vec4(lessThanEqual(i, j)) ||| vec4(greaterThanEqual(uvec4(i), uvec4(j))) ||| vec4(equal(i, j))
    vec4(notEqual(bvec4(i), not(bvec4(j - 1)))) ||| vec4(any(bvec2(i)), all(bvec3(i)), a == a, i != j)
    dFdx(vec4(pixel * 3.0, pixel * pixel)) ||| dFdy(vec4(pixel * 3.0, pixel * pixel)) ||| fwidth(-pixel.xyxy)
    vec4(gl_FragCoord.zw, gl_FrontFacing, gl_DepthRange.diff + 9.0 * gl_DepthRange.near)
  `),
);

const matrices = suite(
  'matrices',
  list(`
    m * a ||| a * m ||| (m * transpose(m))[2] ||| (m / 2.0 - 1.0 + -m)[1] ||| matrixCompMult(m, m)[3] ||| inverse(m) * a
    vec4(inverse(mat3(m)) * a.xyz, determinant(mat3(m))) ||| vec4(inverse(mat2(m)))
    vec4(determinant(m), determinant(mat2(a)), 0, 0)
    vec4(mat3x2(a, b.xy) * mat2x3(c, b.zw)) ||| vec4(a.xy * mat3x2(m), 0) ||| mat2x4(a, b) * c.xy
    vec4(transpose(mat2x3(a, b.xy)) * c.xyz, outerProduct(a.xy, b.xyz)[2]) ||| mat4(mat3x2(m)) * a
    mat4x3(b.x)[2].xyzz
    mat2 n = mat2(a); n *= mat2(b); n++; r = c; r.yx *= n; r += vec4(n);
    mat4 n = m; n[j.x & 3][j.y & 3] = 9.0; n[j.z & 3].wy += a.xy; r = n * b + n[j.w & 3];
  `),
);

const integers = suite(
  'integers',
  list(`
    uvec4(i + j * i - -j) ||| uvec4(i / j) ||| uvec4(abs(i) % j) ||| uvec4(i * 0x3fffffff + 0x7fffffff)
    uvec4(sign(i))
    uvec4(i) / uvec4(j) ||| uvec4(i) % uvec4(j) ||| uvec4(i) / 8u + uvec4(i) % 4u ||| -uvec4(j)
    uvec4(~i & j | i ^ 077)
    uvec4(i << j) ||| uvec4(i >> j.x) ||| uvec4(i) >> j ||| uvec4(i << uvec4(j)) ||| uvec4(min(i, j) + 9 * max(i, 2))
    min(uvec4(i), uvec4(j)) + max(uvec4(i), 3u) ||| uvec4(clamp(i, -2, 3)) + clamp(uvec4(i), 1u, 5u)
    uvec4(abs(a) * 2e9) ||| uvec4(ivec4(a * 1e9)) ||| uvec4(floatBitsToInt(vec4(uvec4(i) >> 8 << 8)))
    uvec4(bvec4(a.xy, i.zw))
    uvec4(packSnorm2x16(a.xy), packUnorm2x16(a.zw), packHalf2x16(b.xy), packHalf2x16(vec2(-1.5, 1024)))
    r = uvec4(i); r <<= 2; r |= 1u; r ^= uvec4(j); r %= 1000u; r >>= 1u; r &= 0xfeu; r /= 3u; r--;
  `),
  { integer: true },
);

/** At these scales a pixel covers two texels, and no coordinate lies on an edge. */
function textureCall({ name, parameters, meaning: { sampler, mode, projective, offsetArgument } }) {
  const { kind, shadow } = sampler.texture;
  const place = { '2d': 'uv', '3d': 'uv, 0.3', array: 'uv, 1.2', cube: 'uv * 2.0 - 1.0, -1.0' }[kind];
  const { name: type, size } = parameters[1].type;
  const padding = projective && size === 4 && kind === '2d' && !shadow ? ', 9' : '';
  const coordinates = `${type}(${place}${shadow ? ', 0.53' : ''}${padding}${projective ? ', 1) * 2.0' : ')'}`;
  const rest = parameters.slice(2).map(({ type: given }, k) => {
    if (k + 2 === offsetArgument) return `${given.name}(ivec3(1, -2, 3))`;
    if (mode === 'grad')
      return `${given.name}(vec3(${k === 0 ? '0.25, 0' : '0, 0.125'}, 0) * ${kind === 'cube' ? 2 : 1}.0)`;
    return { fetch: '1', bias: '1.0', lod: '2.0' }[mode];
  });
  const second = { size: '1', fetch: `${type}(ivec3(pixel / 2.0 + 2.0, 1))` }[mode] ?? coordinates;
  const args = ['t', second, ...rest].join(', ');
  return mode === 'size'
    ? `vec4(${name}(${args}).xy, ${name}(${args})[${kind === 'array' ? 2 : 1}], 0)`
    : `vec4(${name}(${args}))`;
}

/** The browser's compiler checks that each of these overloads exists. */
function textureSuites(version) {
  const overloads = TEXTURE_FUNCTIONS.filter((one) => (one.version ?? 100) === version && one.stage !== 'vertex');
  return [...new Set(overloads.map(({ meaning }) => meaning.sampler))].map((sampler) => {
    const cases = overloads.filter(({ meaning }) => meaning.sampler === sampler).map(textureCall);
    const shared = `uniform highp ${sampler.name} t;\n#define uv ((pixel + 0.3) / 8.0)\n`;
    return suite(`${sampler.name} in version ${version}`, cases, { version, shared });
  });
}

const vertexTextures = suite('textures in a vertex shader', ['texels[0]', 'texels[1]', 'texels[2]', 'texels[3]'], {
  version: 100,
  shared: 'varying vec4 texels[4];',
  vertex: `uniform sampler2D flatMap; uniform samplerCube cubeMap; varying vec4 texels[4];
    void handOn() {
      texels[0] = texture2D(flatMap, vec2(0.3));
      texels[1] = texture2DLod(flatMap, vec2(0.3), 2.0);
      texels[2] = texture2DProjLod(flatMap, vec3(0.3, 0.7, 2), 1.0);
      texels[3] = textureCubeLod(cubeMap, vec3(0.3, 1, -0.6), 1.0);
    }`,
});

export const BUILTIN_SUITES = [
  transcendental,
  common,
  matrices,
  integers,
  ...textureSuites(300),
  ...textureSuites(100),
  vertexTextures,
];
