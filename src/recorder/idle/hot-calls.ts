import { GL } from '../../container/gl-enums.ts';
import type { Method } from './context.ts';
import { hooks } from './listener.ts';
import { feedback } from './track-feedback.ts';
import { activity } from './track.ts';

const { BLEND } = GL;

function isDrawWatched(): boolean {
  return hooks.listener !== undefined || feedback.begun > 0;
}

/**
 * Wrappers for the calls that apps make by the thousand. They call the browser's method, `raw`, unless there is work
 * for the `full` wrapper. The repetition is the point: an engine learns what a function calls once for each literal in
 * the source, so a literal of its own lets it inline the wrapper and call the browser directly.
 */
// prettier-ignore
export const HOT_CALLS: Readonly<Record<string, ((raw: Method, full: Method) => Method) | undefined>> = {
  activeTexture: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindBuffer: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindBufferBase: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindBufferRange: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindFramebuffer: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindSampler: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindTexture: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  bindVertexArray: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  useProgram: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  blendFunc: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  blendFuncSeparate: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  colorMask: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  cullFace: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  depthFunc: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  depthMask: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  frontFace: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  scissor: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  viewport: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  stencilFunc: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  stencilMask: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  stencilOp: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  enableVertexAttribArray: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  disableVertexAttribArray: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  vertexAttribPointer: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  vertexAttribDivisor: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform1f: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform2f: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform3f: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform4f: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform1i: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform1fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform2fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform3fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform4fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniform1iv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniformMatrix3fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  uniformMatrix4fv: (raw, full) =>
    function (...args) { return hooks.listener ? full.apply(this, args) : raw.apply(this, args); },
  enable: (raw, full) =>
    function (...args) { return hooks.listener || args[0] === BLEND ? full.apply(this, args) : raw.apply(this, args); },
  disable: (raw, full) =>
    function (...args) { return hooks.listener || args[0] === BLEND ? full.apply(this, args) : raw.apply(this, args); },
  drawArrays: (raw, full) =>
    function (...args) { return isDrawWatched() ? full.apply(this, args) : (activity.draws++, raw.apply(this, args)); },
  drawElements: (raw, full) =>
    function (...args) { return isDrawWatched() ? full.apply(this, args) : (activity.draws++, raw.apply(this, args)); },
  drawArraysInstanced: (raw, full) =>
    function (...args) { return isDrawWatched() ? full.apply(this, args) : (activity.draws++, raw.apply(this, args)); },
  drawElementsInstanced: (raw, full) =>
    function (...args) { return isDrawWatched() ? full.apply(this, args) : (activity.draws++, raw.apply(this, args)); },
};
