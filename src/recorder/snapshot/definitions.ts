import { GL } from '../../container/gl-enums.ts';
import type { ObjectKind } from '../../container/signatures.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { buffers, isLayered, locations, shaders, textures, type Level } from '../idle/objects.ts';
import { describeRenderbuffer } from '../readback/renderbuffers.ts';
import { attachCall, attachmentsOf } from './attachments.ts';
import { feedbackState } from './feedback.ts';
import { programDefinition } from './programs.ts';
import {
  activeUnitState,
  drawAndReadBuffers,
  framebufferBindings,
  preserving,
  vertexArrayBinding,
  vertexArrayState,
  withoutFeedback,
} from './state.ts';

/*
 * The calls that rebuild an object that existed before the capture, all but its contents. An object is bound to be
 * questioned only if `isTexture` or its like says yes: a deleted one cannot be, and a first binding would show.
 */

/** The call whose result is the object. */
export function creationOf(kind: ObjectKind, object: object): GlCall {
  if (kind === 'shader') return ['createShader', shaders.get(object)?.type];
  if (kind === 'sync') return ['fenceSync', GL.SYNC_GPU_COMMANDS_COMPLETE, 0];
  if (kind === 'location') return ['getUniformLocation', locations.get(object)?.program, locations.get(object)?.name];
  return [`create${kind[0].toUpperCase()}${kind.slice(1)}`];
}

export function definitionOf(context: TrackedContext, kind: ObjectKind, object: object): GlCall[] {
  return DEFINITIONS[kind]?.(context, object) ?? [];
}

const DEFINITIONS: Partial<Record<ObjectKind, (context: TrackedContext, object: object) => GlCall[]>> = {
  program: programDefinition,

  buffer(_, buffer) {
    const record = buffers.get(buffer);
    if (!record) return [];
    const target = record.target === GL.ELEMENT_ARRAY_BUFFER ? record.target : GL.ARRAY_BUFFER;
    return [
      ['bindBuffer', target, buffer],
      ['bufferData', target, record.byteLength, record.usage],
    ];
  },

  texture(context, texture) {
    const record = textures.get(texture);
    if (!record) return [];
    const calls: GlCall[] = [
      ['bindTexture', record.target, texture],
      ...(record.storage ? [record.storage] : record.levels.flatMap(levelDefinition)),
      ...record.levels.flatMap((level) => [...level.compressedUploads.values()]),
      ...textureParameters(context, texture, record.target),
    ];
    return record.url ? [...calls, ['textureSource', texture, record.url]] : calls;
  },

  sampler(context, sampler) {
    if (!context.gl.isSampler(sampler)) return [];
    return samplingParameters(context).map((name) => [
      `samplerParameter${suffixOf(name)}`,
      sampler,
      name,
      context.gl.getSamplerParameter(sampler, name),
    ]);
  },

  renderbuffer(context, renderbuffer) {
    const shape = describeRenderbuffer(context, renderbuffer);
    if (!shape) return [];
    const { samples, internalformat, width, height } = shape;
    return [
      ['bindRenderbuffer', GL.RENDERBUFFER, renderbuffer],
      samples > 0
        ? ['renderbufferStorageMultisample', GL.RENDERBUFFER, samples, internalformat, width, height]
        : ['renderbufferStorage', GL.RENDERBUFFER, internalformat, width, height],
    ];
  },

  framebuffer(context, framebuffer) {
    if (!context.gl.isFramebuffer(framebuffer)) return [];
    return preserving(context, [framebufferBindings], () => {
      const bind = ['bindFramebuffer', GL.FRAMEBUFFER, framebuffer] as const;
      context.run(bind);
      return [bind, ...attachmentsOf(context, GL.FRAMEBUFFER).map(attachCall), ...drawAndReadBuffers(context)];
    });
  },

  vertexArray(context, vertexArray) {
    if (!context.gl.isVertexArray(vertexArray)) return [];
    return preserving(context, [vertexArrayBinding], () => {
      context.gl.bindVertexArray(vertexArray);
      return [['bindVertexArray', vertexArray], ...vertexArrayState(context), ['bindVertexArray', null]];
    });
  },

  transformFeedback(context, feedback) {
    if (!context.gl.isTransformFeedback(feedback)) return [];
    const bind = (object: object | null) => ['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, object] as const;
    const bindings = withoutFeedback(context, () => {
      context.run(bind(feedback));
      return feedbackState(context);
    });
    return [bind(feedback), ...bindings, bind(null)];
  },
};

function levelDefinition(shape: Level): GlCall[] {
  const { target, level, internalformat, width, height, depth, format, type } = shape;
  if (shape.compressedUploads.size > 0) return [];
  return isLayered(target)
    ? [['texImage3D', target, level, internalformat, width, height, depth, 0, format, type, null]]
    : [['texImage2D', target, level, internalformat, width, height, 0, format, type, null]];
}

function textureParameters(context: TrackedContext, texture: WebGLTexture, target: number): GlCall[] {
  const { gl } = context;
  if (!gl.isTexture(texture)) return [];
  const names = [
    ...samplingParameters(context),
    ...(context.isWebGl2 ? [GL.TEXTURE_BASE_LEVEL, GL.TEXTURE_MAX_LEVEL] : []),
    ...(context.hasExtension('WEBGL_stencil_texturing') ? [GL.DEPTH_STENCIL_TEXTURE_MODE_WEBGL] : []),
  ];
  return preserving(context, [activeUnitState], () => {
    gl.bindTexture(target, texture);
    return names.map((name) => [`texParameter${suffixOf(name)}`, target, name, gl.getTexParameter(target, name)]);
  });
}

function samplingParameters(context: TrackedContext): number[] {
  return [
    GL.TEXTURE_MIN_FILTER,
    GL.TEXTURE_MAG_FILTER,
    GL.TEXTURE_WRAP_S,
    GL.TEXTURE_WRAP_T,
    ...(context.isWebGl2 ? [GL.TEXTURE_WRAP_R, GL.TEXTURE_MIN_LOD, GL.TEXTURE_MAX_LOD] : []),
    ...(context.isWebGl2 ? [GL.TEXTURE_COMPARE_MODE, GL.TEXTURE_COMPARE_FUNC] : []),
    ...(context.hasExtension('EXT_texture_filter_anisotropic') ? [GL.TEXTURE_MAX_ANISOTROPY_EXT] : []),
  ];
}

function suffixOf(name: number): 'f' | 'i' {
  const floats: number[] = [GL.TEXTURE_MIN_LOD, GL.TEXTURE_MAX_LOD, GL.TEXTURE_MAX_ANISOTROPY_EXT];
  return floats.includes(name) ? 'f' : 'i';
}
