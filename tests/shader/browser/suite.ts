/** Each pixel of a tile gets its own inputs. They are odd multiples of 1/32, so exact, and never whole. */
const INPUTS = `
  vec2 pixel; vec4 a, b, c; ivec4 i, j; mat4 m;
  vec4 scatter(float k) {
    vec4 n = (pixel.x + 8.0 * pixel.y + k) * (vec4(7, 13, 29, 37) + 2.0 * k) + vec4(3, 17, 40, 51);
    return (mod(n, 64.0) - 31.5) / 16.0;
  }
  void setInputs(vec2 position) {
    pixel = position; a = scatter(0.0); b = scatter(5.0); c = scatter(11.0);
    i = ivec4(a * 4.0); j = ivec4(abs(b) * 3.0) + 1; m = mat4(a, b, c, scatter(19.0)) + mat4(8);
  }`;

/**
 * A program that runs one of `cases`, chosen by a uniform. A case is an expression of the output's type, or statements
 * that set `r`. A float result may be off by `tolerance`, relative to 1 or to itself.
 */
export function suite(
  name,
  cases,
  { version = 300, integer = false, tolerance = 1e-5, shared = '', vertex = '' } = {},
) {
  const type = integer ? 'uvec4' : 'vec4';
  const precisions = 'precision highp float; precision highp int;';
  const extensions = ['OES_standard_derivatives', 'EXT_shader_texture_lod'].map((id) => `#extension GL_${id} : enable`);
  const head = version === 300 ? `#version 300 es\n${precisions}` : `${extensions.join('\n')}\n${precisions}`;
  const branches = cases.map((text, k) => `if (which == ${k}) { ${text.includes(';') ? text : `r = ${text};`} }`);
  return {
    name,
    cases,
    version,
    integer,
    tolerance,
    vertex: `${head} ${version === 300 ? 'in' : 'attribute'} vec2 corner;
      ${vertex || 'void handOn() {}'}
      void main() { gl_Position = vec4(corner, 0.5, 1); handOn(); }`,
    fragment: `${head} ${version === 300 ? `out ${type} result;` : ''} uniform int which; ${INPUTS}
      ${shared}
      void main() {
        setInputs(mod(floor(gl_FragCoord.xy), 8.0));
        ${type} r = ${type}(0);
        ${branches.join('\n')}
        ${version === 300 ? 'result' : 'gl_FragColor'} = r;
      }`,
  };
}
