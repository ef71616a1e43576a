import { GlMachine } from '../../src/capture/gl/machine.ts';
import type { Value } from '../../src/container/calls.ts';
import { GL } from '../../src/container/gl-enums.ts';
import type { Capture } from '../../src/frame/frame.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import type { ProgramCode } from '../../src/shader/program.ts';
import { GIVEN, SIDE, STEPS, type Source } from './source.ts';

function captureOf({ vertex, fragment, points }: Source): Capture {
  const machine = new GlMachine();
  const canvas = { color: 'rgba8', premultiplied: true, depthStencil: undefined, samples: 0 } as const;
  machine.addContext({ api: 'WebGL 2', gles2: false, renderer: '', limits: {}, offered: [], canvas });
  let objects = 0;
  const gl = (name: string, ...args: Value[]) => {
    const result = /^(create|get)/.test(name) ? ++objects : null;
    machine.run({ name, args, result, context: 0, setup: false, error: 0 });
    return result;
  };
  const [target, program] = [gl('createRenderbuffer'), gl('createProgram')];
  gl('bindRenderbuffer', GL.RENDERBUFFER, target);
  gl('renderbufferStorage', GL.RENDERBUFFER, GL.RGBA32UI, SIDE, SIDE);
  gl('bindFramebuffer', GL.FRAMEBUFFER, gl('createFramebuffer'));
  gl('framebufferRenderbuffer', GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.RENDERBUFFER, target);
  gl('viewport', 0, 0, SIDE, SIDE);
  gl('linkedProgram', program, vertex, fragment, true, '', [], [], [], [], GL.INTERLEAVED_ATTRIBS);
  gl('useProgram', program);
  gl('uniform4fv', gl('getUniformLocation', program, 'given'), Float32Array.from(GIVEN));
  gl('uniform4iv', gl('getUniformLocation', program, 'steps'), Int32Array.from(STEPS));
  gl('drawArrays', points ? GL.POINTS : GL.TRIANGLES, 0, points ? SIDE * SIDE : 3);
  return machine.finish();
}

/** The words that Drawback draws, with `compile` in place of its optimiser. Throws if it cannot run the shader. */
export async function drawOnOurGpu(source: Source, compile: (code: ProgramCode) => ProgramCode): Promise<number[]> {
  const capture = captureOf(source);
  const context = capture.frames[0].draws.find(({ operation }) => operation.kind === 'draw')!;
  const { program, targets } = context.state;
  if (!program?.linked || context.skipped) throw new Error(program?.log || context.skipped);
  const code = compile(program.linked.code());
  const state = { ...context.state, program: { ...program, linked: { ...program.linked, code: () => code } } };

  // A GPU keeps all the code that it has ever compiled, so each shader gets its own.
  const gpu = new SoftwareGpu();
  try {
    const replay = gpu.load({ ...capture, frames: [{ draws: [{ ...context, state }] }] });
    const [problem] = (await replay.result(0)).problems;
    if (problem) throw new Error(problem.message);
    return [...new Uint32Array(replay.readSurface(targets!.colors[0]!, 'color').bytes.slice().buffer)];
  } finally {
    gpu.dispose();
  }
}
