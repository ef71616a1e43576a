import { GL } from '../../container/gl-enums.ts';
import type { ObjectKind } from '../../container/signatures.ts';
import type { GlCall, TrackedContext } from './context.ts';

/* What WebGL cannot be asked for later. It lives as long as the app's objects do. */

export interface Origin {
  readonly kind: ObjectKind;
  readonly context: TrackedContext;
}

export interface PixelType {
  readonly internalformat: number;
  /** With an unsized internal format these two decide the real one. */
  readonly format: number;
  readonly type: number;
}

/** One mip level of one face. */
export interface Level extends PixelType {
  /** The texture's target, or a face of a cube. */
  readonly target: number;
  readonly level: number;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** The uploads that filled a compressed level, by the region that each wrote. */
  readonly compressedUploads: Map<string, GlCall>;
}

export interface TextureRecord {
  readonly target: number;
  levels: Level[];
  /** The `texStorage` call of an immutable texture. */
  storage?: GlCall;
  baseLevel: number;
  maxLevel: number;
  url?: string;
}

export interface BufferRecord {
  readonly target: number;
  readonly byteLength: number;
  readonly usage: number;
  /** Kept only in WebGL 1, which cannot read a buffer. */
  readonly data: Uint8Array | undefined;
}

export interface RenderbufferShape {
  readonly internalformat: number;
  readonly samples: number;
  readonly width: number;
  readonly height: number;
  readonly depth: 1;
}

export const origins = new WeakMap<object, Origin>();
export const labels = new WeakMap<object, string>();
export const textures = new WeakMap<WebGLTexture, TextureRecord>();
export const buffers = new WeakMap<WebGLBuffer, BufferRecord>();
export const renderbuffers = new WeakMap<WebGLRenderbuffer, RenderbufferShape>();
export const shaders = new WeakMap<WebGLShader, { readonly type: number; compiledSource: string }>();
export const linkedSources = new WeakMap<WebGLProgram, { readonly vertex: string; readonly fragment: string }>();
export const locations = new WeakMap<WebGLUniformLocation, { readonly program: WebGLProgram; readonly name: string }>();

export const CUBE_FACES = Array.from({ length: 6 }, (_, face) => GL.TEXTURE_CUBE_MAP_POSITIVE_X + face);

const BINDINGS = new Map<number, number>([
  [GL.TEXTURE_2D, GL.TEXTURE_BINDING_2D],
  [GL.TEXTURE_CUBE_MAP, GL.TEXTURE_BINDING_CUBE_MAP],
  [GL.ARRAY_BUFFER, GL.ARRAY_BUFFER_BINDING],
  [GL.ELEMENT_ARRAY_BUFFER, GL.ELEMENT_ARRAY_BUFFER_BINDING],
  [GL.RENDERBUFFER, GL.RENDERBUFFER_BINDING],
  [GL.FRAMEBUFFER, GL.FRAMEBUFFER_BINDING],
]);

const WEBGL2_BINDINGS = new Map<number, number>([
  ...BINDINGS,
  [GL.TEXTURE_3D, GL.TEXTURE_BINDING_3D],
  [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_BINDING_2D_ARRAY],
  [GL.COPY_READ_BUFFER, GL.COPY_READ_BUFFER_BINDING],
  [GL.COPY_WRITE_BUFFER, GL.COPY_WRITE_BUFFER_BINDING],
  [GL.PIXEL_PACK_BUFFER, GL.PIXEL_PACK_BUFFER_BINDING],
  [GL.PIXEL_UNPACK_BUFFER, GL.PIXEL_UNPACK_BUFFER_BINDING],
  [GL.UNIFORM_BUFFER, GL.UNIFORM_BUFFER_BINDING],
  [GL.TRANSFORM_FEEDBACK_BUFFER, GL.TRANSFORM_FEEDBACK_BUFFER_BINDING],
  [GL.DRAW_FRAMEBUFFER, GL.DRAW_FRAMEBUFFER_BINDING],
  [GL.READ_FRAMEBUFFER, GL.READ_FRAMEBUFFER_BINDING],
]);

export function textureTargetOf(target: number): number {
  return CUBE_FACES.includes(target) ? GL.TEXTURE_CUBE_MAP : target;
}

export function isLayered(target: number): boolean {
  return target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY;
}

export function hasTarget(context: TrackedContext, target: number): boolean {
  return (context.isWebGl2 ? WEBGL2_BINDINGS : BINDINGS).has(target);
}

/** Raises no GL error, whatever the target. */
export function boundTo(context: TrackedContext, target: number): object | null {
  const binding = (context.isWebGl2 ? WEBGL2_BINDINGS : BINDINGS).get(textureTargetOf(target));
  return binding === undefined ? null : context.gl.getParameter(binding);
}

export function levelOf(texture: WebGLTexture, target: number, level: number): Level | undefined {
  return textures.get(texture)?.levels.find((each) => each.target === target && each.level === level);
}

export function rememberLocation(location: object, context: TrackedContext, program: WebGLProgram, name: string): void {
  origins.set(location, { kind: 'location', context });
  locations.set(location, { program, name });
}
