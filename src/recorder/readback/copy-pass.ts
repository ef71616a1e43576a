import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import {
  activeUnitState,
  attributeIndices,
  attributeState,
  capabilitiesOf,
  hasDivisors,
  hasVertexArrays,
  pipelineState,
  preserving,
  programBinding,
  renderbufferBinding,
  vertexArrayBinding,
  withoutFeedback,
  type StateReader,
} from '../snapshot/state.ts';
import { bindCorners, buildProgram, COVERING_TRIANGLE } from './build-program.ts';
import { withReadFramebuffer } from './read-pixels.ts';
import type { Size } from './texel-kinds.ts';

/** A triangle over a target of the recorder's own: RGBA32UI in WebGL 2, RGBA8 in WebGL 1. */
export interface CopyPass {
  uniform(name: string): WebGLUniformLocation | null;
  /** Draws the triangle, or the vertices given, and reads the target into `out`. */
  run(out: Uint32Array | Uint8Array, mode?: number, count?: number): void;
}

/** With a vertex shader, a pass draws from the app's vertex array instead of the triangle. */
export interface PassShaders {
  readonly vertex?: string;
  readonly fragment: string;
}

const programsByContext = new WeakMap<TrackedContext, Map<string, WebGLProgram>>();

/** What `readPixels` cannot reach is drawn with a shader. Undefined if that fails, or if the app would notice. */
export function withCopyPass<T>(
  context: TrackedContext,
  shaders: PassShaders,
  { width, height }: Size,
  work: (pass: CopyPass) => T,
): T | undefined {
  const { gl, isWebGl2 } = context;
  if (drawWouldShow(context)) return undefined;
  const changed = [pipelineState, programBinding, activeUnitState, renderbufferBinding, vertexInputs];

  function draw(): T {
    const program = programFor(context, shaders);
    gl.useProgram(program);
    for (const capability of capabilitiesOf(context)) gl.disable(capability);
    if (context.has('polygonModeWEBGL')) context.run(['polygonModeWEBGL', GL.FRONT_AND_BACK, GL.FILL_WEBGL]);
    if (context.has('clipControlEXT')) context.run(['clipControlEXT', GL.LOWER_LEFT_EXT, GL.NEGATIVE_ONE_TO_ONE_EXT]);
    gl.colorMask(true, true, true, true);
    gl.viewport(0, 0, width, height);
    const target = attachTarget(context, width, height);
    const releaseTriangle = shaders.vertex ? undefined : bindTriangle(context);
    const [format, type] = isWebGl2 ? [GL.RGBA_INTEGER, GL.UNSIGNED_INT] : [GL.RGBA, GL.UNSIGNED_BYTE];
    const result = work({
      uniform: (name) => gl.getUniformLocation(program, name),
      run(out, mode = GL.TRIANGLES, count = 3) {
        gl.drawArrays(mode, 0, count);
        gl.readPixels(0, 0, width, height, format, type, out);
      },
    });
    releaseTriangle?.();
    gl.deleteTexture(target);
    return result;
  }

  return withoutFeedback(context, () => preserving(context, changed, () => withReadFramebuffer(context, draw)));
}

/** A running occlusion query would count the draw, and a deleted program would not survive being swapped out. */
function drawWouldShow({ gl, isWebGl2 }: TrackedContext): boolean {
  const program = gl.getParameter(GL.CURRENT_PROGRAM);
  if (program && gl.getProgramParameter(program, GL.DELETE_STATUS)) return true;
  const queries = isWebGl2 ? [GL.ANY_SAMPLES_PASSED, GL.ANY_SAMPLES_PASSED_CONSERVATIVE] : [];
  return queries.some((target) => gl.getQuery(target, GL.CURRENT_QUERY));
}

const vertexInputs: StateReader = (context) => {
  if (hasVertexArrays(context)) return vertexArrayBinding(context);
  const { gl } = context;
  const enabled = attributeIndices(context).filter((i) => gl.getVertexAttrib(i, GL.VERTEX_ATTRIB_ARRAY_ENABLED));
  return [
    ...attributeState(context, 0),
    ...enabled.map((index) => ['enableVertexAttribArray', index] as const),
    ['bindBuffer', GL.ARRAY_BUFFER, gl.getParameter(GL.ARRAY_BUFFER_BINDING)],
  ];
};

function attachTarget({ gl, isWebGl2 }: TrackedContext, width: number, height: number): WebGLTexture {
  const target = gl.createTexture();
  gl.bindTexture(GL.TEXTURE_2D, target);
  if (isWebGl2) gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGBA32UI, width, height);
  else gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, width, height, 0, GL.RGBA, GL.UNSIGNED_BYTE, null);
  gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target, 0);
  gl.bindTexture(GL.TEXTURE_2D, null);
  return target;
}

function bindTriangle(context: TrackedContext): () => void {
  const { gl } = context;
  const vertexArray = hasVertexArrays(context) ? gl.createVertexArray() : undefined;
  if (vertexArray) gl.bindVertexArray(vertexArray);
  else for (const index of attributeIndices(context)) gl.disableVertexAttribArray(index);
  const buffer = bindCorners(gl, COVERING_TRIANGLE);
  if (hasDivisors(context)) gl.vertexAttribDivisor(0, 0);
  return () => {
    if (vertexArray) gl.deleteVertexArray(vertexArray);
    gl.deleteBuffer(buffer);
  };
}

function programFor(context: TrackedContext, { vertex, fragment }: PassShaders): WebGLProgram {
  const { gl } = context;
  const programs = programsByContext.get(context) ?? new Map<string, WebGLProgram>();
  programsByContext.set(context, programs);
  const known = programs.get(vertex + fragment);
  // Programs do not outlive a lost context.
  if (known && gl.isProgram(known)) return known;
  const program = buildProgram(gl, fragment, vertex);
  programs.set(vertex + fragment, program);
  return program;
}
