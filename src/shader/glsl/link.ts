import type { LinkedProgram } from '../program.ts';
import { inStage } from './fault.ts';
import { linkInterface, type FeedbackNames } from './interface.ts';
import { lowerShader } from './lower/shader.ts';
import { parseUnit, type ParseOptions } from './parse/unit.ts';

export interface LinkOptions extends ParseOptions {
  readonly feedback?: FeedbackNames;
}

/** Checks and links two GLSL ES 1.00 or 3.00 shaders, or throws a `ShaderError`. */
export function linkProgram(source: { vertex: string; fragment: string }, options: LinkOptions = {}): LinkedProgram {
  const vertex = inStage('vertex', () => parseUnit(source.vertex, 'vertex', options));
  const fragment = inStage('fragment', () => parseUnit(source.fragment, 'fragment', options));
  const linkage = linkInterface(vertex, fragment, options.feedback);
  return {
    ...linkage.program,
    code: () => ({
      varyings: linkage.varyings,
      perSample: linkage.perSample,
      vertex: inStage('vertex', () => lowerShader(vertex, linkage)),
      fragment: inStage('fragment', () => lowerShader(fragment, linkage)),
    }),
  };
}
