import { ShaderError, type LinkedProgram } from '../program.ts';

export interface LinkOptions {
  /** The WebGL extensions that the context has enabled, such as `OES_standard_derivatives`. All, if left out. */
  readonly extensions?: readonly string[];
}

export function linkProgram(_source: { vertex: string; fragment: string }, _options: LinkOptions = {}): LinkedProgram {
  throw new ShaderError('GLSL is not compiled yet', 'vertex', 0);
}
