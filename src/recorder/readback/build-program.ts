import { GL } from '../../container/gl-enums.ts';

/** The default vertex shader passes on attribute 0 as the position, in the fragment shader's version of GLSL. */
export function buildProgram(gl: WebGLRenderingContext, fragmentSource: string, vertexSource?: string): WebGLProgram {
  const input = fragmentSource.startsWith('#version 300') ? '#version 300 es\nin' : 'attribute';
  const sources = new Map([
    [GL.VERTEX_SHADER, vertexSource ?? `${input} vec4 corner; void main() { gl_Position = corner; }`],
    [GL.FRAGMENT_SHADER, fragmentSource],
  ]);
  const program = gl.createProgram();
  for (const [type, source] of sources) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  return program;
}

/** Puts two-dimensional positions in a new buffer, as attribute 0. */
export function bindCorners(gl: WebGLRenderingContext, corners: readonly number[]): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
  gl.bufferData(GL.ARRAY_BUFFER, new Float32Array(corners), GL.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, GL.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return buffer;
}

export const COVERING_TRIANGLE = [-1, -1, 3, -1, -1, 3];
