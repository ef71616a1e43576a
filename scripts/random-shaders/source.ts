import type { RandomShader } from './generate.ts';
import { WRAPPERS } from './operations.ts';
import { indented, textOf } from './syntax.ts';
import { construct, matrix } from './types.ts';

/** A shader runs once for each pixel of a square this wide, and gives four words there. */
export const SIDE = 8;
/** The values of the uniforms `given` and `steps`. */
export const GIVEN = [2.25, -0.5, 11, -6.75, 0, 1, -13.5, 4.25];
export const STEPS = [3, -2, 40, 1];

export interface Source {
  readonly vertex: string;
  readonly fragment: string;
  /** It is drawn as a point for each pixel, and not as one triangle over them all. */
  readonly points: boolean;
}

export type Wrapping = 'defined' | 'wild';

/** The overloads of `tidy` for the matrices in the code. */
function matrixWrappers(code: string): string[] {
  if (!code.includes('tidy(')) return [];
  return [2, 3, 4].flatMap((columns) =>
    [2, 3, 4].map((rows) => {
      const type = matrix(columns, rows);
      let column = 0;
      return `${type.name} tidy(${type.name} m) { return ${textOf(construct(type, () => `TIDY(m[${column++}])`))}; }`;
    }),
  );
}

export function sourceOf(shader: RandomShader, wrapping: Wrapping): Source {
  const code = textOf(shader.code);
  const shared = `
    ${Object.entries(WRAPPERS)
      .map(([head, bodies]) => `#define ${head} ${bodies[wrapping]}`)
      .join('\n')}
    ${matrixWrappers(code).join('\n')}
    uniform vec4 given[2]; uniform ivec4 steps; uniform int zero;
    int lane; uvec4 noise, seen; vec4 spread;
    void see(uint bits) { seen = uvec4(seen.yzw, (seen.x ^ seen.x >> 15) * 0x2c1b3c6du + bits + 1u); }
    ${code}
    uvec4 resultAt(int index) {
      lane = index;
      noise = uint(index) * uvec4(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2du);
      spread = vec4(noise >> 25) * 0.25 - 16.0;
      run();
      return seen;
    }`;
  const stage = (body: string) => indented(`#version 300 es\nprecision highp float; precision highp int;\n${body}`);
  if (shader.stage === 'fragment') {
    return {
      points: false,
      vertex: stage('void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1); }'),
      fragment: stage(`${shared}
        out uvec4 color;
        void main() { color = resultAt(int(gl_FragCoord.x) + ${SIDE} * int(gl_FragCoord.y)); }`),
    };
  }
  return {
    points: true,
    vertex: stage(`${shared}
      flat out uvec4 result;
      void main() {
        result = resultAt(gl_VertexID);
        gl_Position = vec4((vec2(gl_VertexID % ${SIDE}, gl_VertexID / ${SIDE}) + 0.5) * 2.0 / ${SIDE}.0 - 1.0, 0, 1);
        gl_PointSize = 1.0;
      }`),
    fragment: stage('flat in uvec4 result; out uvec4 color; void main() { color = result; }'),
  };
}
