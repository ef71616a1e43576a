import { linkProgram } from '../../src/shader/glsl/link.ts';
import { optimizeProgram } from '../../src/shader/passes/optimize.ts';
import { printShader } from '../../src/shader/print.ts';
import { checkCode } from './check-ir.ts';

const VERTEX = '#version 300 es\nin vec4 position; out vec4 v; void main() { v = position; gl_Position = position; }';

/** A program whose fragment shader has the input `v` and the output `color`, with `text` starting on line 2. */
export function withFragment(text) {
  return { vertex: VERTEX, fragment: `#version 300 es\nprecision highp float; in vec4 v; out vec4 color; ${text}` };
}

export const withMain = (body, declarations = '') => withFragment(`${declarations} void main() { ${body} }`);

export function optimized(source, options?) {
  const code = linkProgram(source).code();
  checkCode(code);
  const result = optimizeProgram(code, options);
  checkCode(result);
  return result;
}

/** The lines of the optimised fragment shader, where `body` sets the float `r`, up to its first output. */
export function listing(body, declarations = '') {
  const lines = printShader(optimized(withMain(`float r; ${body} color.x = r;`, declarations)).fragment).split('\n');
  return lines.filter((line) => !/^output color [123]/.test(line));
}

/** The error that a program gives, whether on linking or on building its code. */
export function errorOf(source, options?) {
  try {
    optimizeProgram(linkProgram(source, options).code());
  } catch (error) {
    return error;
  }
  throw new Error('the program was accepted');
}
