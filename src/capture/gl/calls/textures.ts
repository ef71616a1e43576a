import { GL } from '../../../container/gl-enums.ts';
import type { SamplerState } from '../../../frame/state.ts';
import type { GlContext, Handlers, TextureUnit } from '../context.ts';
import { COMPARISONS, FILTERS, MIN_FILTERS, TEXTURE_KINDS, WRAPS } from '../enums.ts';
import { Rejection, required } from '../errors.ts';
import { stateKey, textureKey } from '../keys.ts';
import type { ObjectId } from '../objects.ts';
import { patched } from '../sharing.ts';
import type { GlSampler, GlTexture } from '../texture.ts';
import { detach } from './framebuffers.ts';

const MOST_UNITS = 1024;

function unitAt(gl: GlContext, unit: number): TextureUnit {
  if (unit < 0 || unit >= MOST_UNITS) throw new Rejection('there is no such texture unit');
  return (gl.units[unit] ??= {});
}

/** `target` may name a face of a cube. */
export function boundTexture(gl: GlContext, target: number): GlTexture {
  const isFace = target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;
  return required(gl.units[gl.activeUnit]?.[isFace ? 'cube' : TEXTURE_KINDS.read(target)], 'no texture is bound');
}

function samplerChanges({ state, compareFunc }: GlSampler, name: number, value: number): Partial<SamplerState> {
  const wrapping = (axis: number) => ({
    wrap: state.wrap.with(axis, WRAPS.read(value)) as unknown as typeof state.wrap,
  });
  switch (name) {
    case GL.TEXTURE_MAG_FILTER:
      return { magFilter: FILTERS.read(value) };
    case GL.TEXTURE_MIN_FILTER: {
      const [minFilter, mipFilter] = MIN_FILTERS.read(value).split(' ');
      return { minFilter, mipFilter } as Partial<SamplerState>;
    }
    case GL.TEXTURE_WRAP_S:
      return wrapping(0);
    case GL.TEXTURE_WRAP_T:
      return wrapping(1);
    case GL.TEXTURE_WRAP_R:
      return wrapping(2);
    case GL.TEXTURE_MIN_LOD:
      return { minLod: value };
    case GL.TEXTURE_MAX_LOD:
      return { maxLod: value };
    case GL.TEXTURE_MAX_ANISOTROPY_EXT:
      return { maxAnisotropy: value };
    case GL.TEXTURE_COMPARE_MODE:
      return { compare: value === GL.COMPARE_REF_TO_TEXTURE ? compareFunc : undefined };
    case GL.TEXTURE_COMPARE_FUNC:
      return { compare: state.compare && compareFunc };
    default:
      throw new Rejection('there is no such parameter');
  }
}

function setSamplerParameter(gl: GlContext, sampler: GlSampler, name: number, value: number): void {
  const { state, compareFunc } = sampler;
  if (name === GL.TEXTURE_COMPARE_FUNC) sampler.compareFunc = COMPARISONS.read(value);
  sampler.state = patched(state, samplerChanges(sampler, name, value));
  const changed = sampler.state !== state || sampler.compareFunc !== compareFunc;
  gl.sets(stateKey('textureParameter', name, sampler.resource.id), changed);
}

function texParameter(gl: GlContext, target: number, name: number, value: number): void {
  const texture = boundTexture(gl, target);
  if (name === GL.TEXTURE_BASE_LEVEL || name === GL.TEXTURE_MAX_LEVEL) {
    if (!(value >= 0)) throw new Rejection('a level cannot be negative');
    const changed = texture.setLevelLimit(name === GL.TEXTURE_BASE_LEVEL ? 'base' : 'max', Math.round(value));
    gl.sets(stateKey('textureParameter', name, texture.resource.id), changed);
  } else if (name === GL.DEPTH_STENCIL_TEXTURE_MODE_WEBGL) {
    gl.sets(
      stateKey('textureParameter', name, texture.resource.id),
      texture.setReadsStencil(value === GL.STENCIL_INDEX),
    );
  } else {
    setSamplerParameter(gl, texture, name, value);
  }
}

function samplerParameter(gl: GlContext, id: ObjectId, name: number, value: number): void {
  setSamplerParameter(gl, required(gl.capture.objects.find('sampler', id), 'it names no sampler'), name, value);
}

function unbind(gl: GlContext, object: GlSampler | undefined): void {
  for (const unit of gl.units) {
    for (const [slot, bound] of Object.entries(unit ?? {}))
      if (bound === object) delete unit![slot as keyof TextureUnit];
  }
}

export const TEXTURE_CALLS: Handlers = {
  activeTexture(gl, texture: number) {
    const unit = texture - GL.TEXTURE0;
    unitAt(gl, unit);
    gl.sets(stateKey('activeTexture'), unit !== gl.activeUnit);
    gl.activeUnit = unit;
  },

  bindTexture(gl, target: number, id: ObjectId) {
    const kind = TEXTURE_KINDS.read(target);
    const texture = gl.capture.objects.find('texture', id);
    if (texture && (texture.kind ??= kind) !== kind) throw new Rejection('the texture is of another kind');
    const unit = unitAt(gl, gl.activeUnit);
    gl.sets(textureKey(gl.activeUnit, kind), unit[kind] !== texture);
    unit[kind] = texture;
  },

  bindSampler(gl, index: number, id: ObjectId) {
    const sampler = gl.capture.objects.find('sampler', id);
    const unit = unitAt(gl, index);
    gl.sets(stateKey('sampler', index), unit.sampler !== sampler);
    unit.sampler = sampler;
  },

  texParameteri: texParameter,
  texParameterf: texParameter,
  samplerParameteri: samplerParameter,
  samplerParameterf: samplerParameter,

  deleteSampler: (gl, id: ObjectId) => unbind(gl, gl.capture.objects.find('sampler', id)),
  deleteTexture(gl, id: ObjectId) {
    const texture = gl.capture.objects.find('texture', id);
    unbind(gl, texture);
    detach(gl, texture);
  },

  textureSource(gl, id: ObjectId, url: string) {
    const texture = gl.capture.objects.find('texture', id);
    if (!texture || /^(data|blob):/.test(url)) return;
    gl.capture.objects.name(texture.resource, url.split(/[?#]/)[0].split('/').at(-1)!, 'source');
  },
};
