import { GL } from '../../../container/gl-enums.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection, required } from '../errors.ts';
import { storedFormat } from '../formats.ts';
import { stateKey } from '../keys.ts';
import type { Attachment, GlFramebuffer, ObjectId } from '../objects.ts';
import { MOST_COLOR_OUTPUTS } from '../pipeline.ts';
import { shared, sharedList } from '../sharing.ts';

/** The face of a cube that a target names; 0 for any other target. */
export function faceOf(target: number): number {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face >= 0 && face < 6 ? face : 0;
}

export function boundFramebuffer(gl: GlContext, target: number): GlFramebuffer {
  return target === GL.READ_FRAMEBUFFER ? gl.readFramebuffer : gl.drawFramebuffer;
}

/** A deleted image leaves the framebuffers that are bound, and stays in the others. */
export function detach(gl: GlContext, object: Attachment['object'] | undefined): void {
  for (const { attachments } of [gl.drawFramebuffer, gl.readFramebuffer]) {
    for (const [point, attachment] of attachments) if (attachment.object === object) attachments.delete(point);
  }
}

function attach(gl: GlContext, target: number, point: number, object: Attachment['object'] | undefined, part = {}) {
  const framebuffer = boundFramebuffer(gl, target);
  if (framebuffer === gl.canvas) throw new Rejection('no framebuffer is bound');
  const attachment = object && { object, level: 0, face: 0, layer: 0, views: 1, caveat: undefined, ...part };
  if (attachment && Math.min(attachment.level, attachment.layer, attachment.views - 1) < 0)
    throw new Rejection('there is no such image');
  // WebGL 1 has a depth-and-stencil point of its own; later it is only a way to set both.
  const both = point === GL.DEPTH_STENCIL_ATTACHMENT && !gl.device.gles2;
  let changed = false;
  for (const each of both ? [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT] : [point]) {
    const old = framebuffer.attachments.get(each);
    changed ||= old !== (attachment && shared(old, attachment));
    if (attachment) framebuffer.attachments.set(each, attachment);
    else framebuffer.attachments.delete(each);
  }
  gl.sets(stateKey('attachment', point & 0xffff, framebuffer.resource.id), changed);
}

function attachTexture(gl: GlContext, target: number, point: number, id: ObjectId, part: Partial<Attachment>): void {
  attach(gl, target, point, gl.capture.objects.find('texture', id), part);
}

function renderbufferStorage(gl: GlContext, samples: number, internalFormat: number, width: number, height: number) {
  const renderbuffer = required(gl.renderbuffer, 'no renderbuffer is bound');
  const shape = { format: storedFormat(internalFormat), width, height, samples: gl.replayedSamples(samples) };
  renderbuffer.image = gl.capture.memory.image(renderbuffer.resource, shape, gl.undefinedContent);
}

const colorPoint = (buffer: number) => (buffer === GL.BACK ? GL.COLOR_ATTACHMENT0 : buffer);

export const FRAMEBUFFER_CALLS: Handlers = {
  bindFramebuffer(gl, target: number, id: ObjectId) {
    const framebuffer = gl.capture.objects.find('framebuffer', id) ?? gl.canvas;
    const { drawFramebuffer, readFramebuffer } = gl;
    if (target !== GL.READ_FRAMEBUFFER) gl.drawFramebuffer = framebuffer;
    if (target !== GL.DRAW_FRAMEBUFFER) gl.readFramebuffer = framebuffer;
    const changed = gl.drawFramebuffer !== drawFramebuffer || gl.readFramebuffer !== readFramebuffer;
    gl.sets(stateKey(target === GL.READ_FRAMEBUFFER ? 'readFramebuffer' : 'framebuffer'), changed);
  },
  deleteFramebuffer(gl, id: ObjectId) {
    const framebuffer = gl.capture.objects.find('framebuffer', id);
    if (gl.drawFramebuffer === framebuffer) gl.drawFramebuffer = gl.canvas;
    if (gl.readFramebuffer === framebuffer) gl.readFramebuffer = gl.canvas;
  },

  framebufferRenderbuffer(gl, target: number, point: number, _kind: number, id: ObjectId) {
    attach(gl, target, point, gl.capture.objects.find('renderbuffer', id));
  },
  framebufferTexture2D(gl, target: number, point: number, face: number, id: ObjectId, level: number) {
    attachTexture(gl, target, point, id, { level, face: faceOf(face) });
  },
  framebufferTextureLayer(gl, target: number, point: number, id: ObjectId, level: number, layer: number) {
    attachTexture(gl, target, point, id, { level, layer });
  },
  framebufferTexture2DMultisampleEXT(gl, target: number, point: number, face: number, id: ObjectId, level: number) {
    const caveat = 'Its texture target is replayed without multisampling.';
    attachTexture(gl, target, point, id, { level, face: faceOf(face), caveat });
  },
  framebufferTextureMultiviewOVR(gl, target: number, point: number, id: ObjectId, ...[level, layer, views]: number[]) {
    attachTexture(gl, target, point, id, { level, layer, views });
  },

  drawBuffers(gl, buffers: Uint32Array) {
    if (buffers.length > MOST_COLOR_OUTPUTS) throw new Rejection('it names too many buffers');
    const framebuffer = gl.drawFramebuffer;
    const next = sharedList(framebuffer.drawBuffers, Array.from(buffers, colorPoint));
    gl.sets(stateKey('drawBuffers', 0, framebuffer.resource.id), next !== framebuffer.drawBuffers);
    framebuffer.drawBuffers = next;
  },
  readBuffer(gl, buffer: number) {
    const framebuffer = gl.readFramebuffer;
    gl.sets(stateKey('readBuffer', 0, framebuffer.resource.id), framebuffer.readBuffer !== colorPoint(buffer));
    framebuffer.readBuffer = colorPoint(buffer);
  },

  bindRenderbuffer(gl, _target: number, id: ObjectId) {
    const renderbuffer = gl.capture.objects.find('renderbuffer', id);
    gl.sets(stateKey('renderbuffer'), renderbuffer !== gl.renderbuffer);
    gl.renderbuffer = renderbuffer;
  },
  deleteRenderbuffer(gl, id: ObjectId) {
    const renderbuffer = gl.capture.objects.find('renderbuffer', id);
    if (gl.renderbuffer === renderbuffer) gl.renderbuffer = undefined;
    detach(gl, renderbuffer);
  },
  renderbufferStorage: (gl, _target: number, ...rest: [number, number, number]) => renderbufferStorage(gl, 0, ...rest),
  renderbufferStorageMultisample: (gl, _target: number, ...rest: [number, number, number, number]) =>
    renderbufferStorage(gl, ...rest),
};
