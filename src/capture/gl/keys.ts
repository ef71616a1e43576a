import type { StateKey } from '../../frame/commands.ts';
import type { TextureKind } from '../../shader/program.ts';

const KINDS = [
  'none',
  'capability',
  'viewport',
  'depthRange',
  'scissor',
  'cullFace',
  'frontFace',
  'polygonOffset',
  'lineWidth',
  'clipControlEXT',
  'polygonModeWEBGL',
  'provokingVertexWEBGL',
  'sampleCoverage',
  'depthFunc',
  'depthMask',
  'stencilFunc',
  'stencilOp',
  'stencilMask',
  'blendFunc',
  'blendEquation',
  'blendColor',
  'colorMask',
  'clearColor',
  'clearDepth',
  'clearStencil',
  'option',
  'framebuffer',
  'readFramebuffer',
  'attachment',
  'drawBuffers',
  'readBuffer',
  'renderbuffer',
  'program',
  'uniform',
  'blockBinding',
  'blockBuffer',
  'buffer',
  'vertexArray',
  'indexBuffer',
  'attributeEnabled',
  'attributePointer',
  'attributeDivisor',
  'attributeValue',
  'activeTexture',
  'texture',
  'sampler',
  'textureParameter',
] as const;

export type KeyKind = (typeof KINDS)[number];

const KIND_NUMBERS = new Map(KINDS.map((kind, i) => [kind, i]));

/** `index` is a GL enum, location, unit or the like; `object` is the id of the resource that holds the state. */
export function stateKey(kind: KeyKind, index = 0, object = 0): StateKey {
  return (KIND_NUMBERS.get(kind)! + 64 * (index + 2 ** 20 * object)) as StateKey;
}

export function textureKey(unit: number, kind: TextureKind): StateKey {
  return stateKey('texture', unit * 4 + ['2d', 'cube', 'array', '3d'].indexOf(kind));
}

/** Keys for state that is known by name: a program's uniforms and the bindings of its blocks. */
export class NamedKeys {
  private readonly numbers = new Map<string, number>();

  of(kind: 'uniform' | 'blockBinding', name: string, program: number): StateKey {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size);
    return stateKey(kind, this.numbers.get(name), program);
  }
}
