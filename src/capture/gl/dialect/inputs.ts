import { GL, type GlEnumName } from '../../../container/gl-enums.ts';
import type { VertexFormat } from '../../../formats/vertex-formats.ts';
import type { Indices } from '../../../frame/operations.ts';
import type { Resource } from '../../../frame/resources.ts';
import type { Setting } from '../../../frame/settings.ts';
import type { AttributeBinding, State, TextureBinding } from '../../../frame/state.ts';
import type { LinkedProgram, SamplerInfo } from '../../../shader/program.ts';
import { COMPARISONS, FILTERS, MIN_FILTERS, TEXTURE_KINDS, VERTEX_TYPES, WRAPS } from '../enums.ts';
import { stateKey, textureKey } from '../keys.ts';
import { Group, command, type Argument } from './setting.ts';

const VERTICES = new Group('Vertex array', 'vertex');

/** The settings of a binding, for as long as it is used in the same way. */
const known = new WeakMap<object, { readonly uses: readonly unknown[]; readonly settings: Setting[] }>();

function settingsOfBinding(binding: object, uses: readonly unknown[], list: () => Setting[]): Setting[] {
  let entry = known.get(binding);
  if (!entry?.uses.every((use, i) => use === uses[i])) known.set(binding, (entry = { uses, settings: list() }));
  return entry.settings;
}

export function vertexSettings(
  { vertexArray, attributes }: State,
  program: LinkedProgram,
  indices?: Indices,
): Setting[] {
  const bind = command('bindVertexArray', vertexArray);
  const settings: Setting[] = [
    { ...VERTICES.setting(stateKey('vertexArray'), 'VERTEX_ARRAY_BINDING', [vertexArray], bind), selects: true },
  ];
  if (indices) {
    const buffer = indices.buffer?.storage.owner;
    const key = stateKey('indexBuffer', 0, vertexArray?.id);
    const bindIndices = command('bindBuffer', 'ELEMENT_ARRAY_BUFFER', buffer);
    settings.push(VERTICES.setting(key, 'ELEMENT_ARRAY_BUFFER_BINDING', [buffer], bindIndices));
  }
  attributes.forEach((binding, i) => {
    if (binding.location < 0) return;
    const { name } = program.attributes[i];
    settings.push(
      ...settingsOfBinding(binding, [name, vertexArray], () => attributeSettings(binding, name, vertexArray)),
    );
  });
  return settings;
}

function attributeSettings(binding: AttributeBinding, name: string, vertexArray: Resource | undefined): Setting[] {
  const { location } = binding;
  const group = new Group(`Attribute ${location}: ${name}`, 'vertex');
  const key = (kind: 'attributeEnabled' | 'attributePointer' | 'attributeDivisor') =>
    stateKey(kind, location, vertexArray?.id);
  const isArray = binding.kind === 'array';
  const toggle = command(`${isArray ? 'enable' : 'disable'}VertexAttribArray`, location);
  const enabled = group.setting(key('attributeEnabled'), 'ARRAY_ENABLED', [isArray], toggle);
  if (binding.kind === 'constant') {
    const set = command(
      `vertexAttrib${{ float: '4f', int: 'I4i', uint: 'I4ui' }[binding.type]}`,
      location,
      ...binding.value,
    );
    return [
      enabled,
      group.setting(stateKey('attributeValue', location), 'CURRENT_VERTEX_ATTRIB', [...binding.value], set),
    ];
  }

  const { buffer, format, stride, divisor } = binding;
  const owner = buffer?.storage.owner;
  const offset = buffer?.offset ?? 0;
  const integer = format.kind.endsWith('int');
  const normalized = format.kind.endsWith('norm');
  const layout = [format.components, vertexType(format), ...(integer ? [] : [normalized]), stride, offset];
  const type = `${format.components} × ${vertexType(format)}${integer ? ' integer' : normalized ? ' normalised' : ''}`;
  return [
    enabled,
    group.setting(
      key('attributePointer'),
      'ARRAY_POINTER',
      [owner, type, `stride ${stride}`, `offset ${offset}`],
      command('bindBuffer', 'ARRAY_BUFFER', owner),
      command(`vertexAttrib${integer ? 'I' : ''}Pointer`, location, ...layout),
    ),
    group.setting(
      key('attributeDivisor'),
      'ARRAY_DIVISOR',
      [divisor],
      command('vertexAttribDivisor', location, divisor),
    ),
  ];
}

function vertexType({ kind, bits }: VertexFormat): string {
  return VERTEX_TYPES.nameOf(`${kind === 'float' ? kind : (kind[0] as 's' | 'u')} ${bits}`);
}

export function textureSettings({ textures }: State, { samplers }: LinkedProgram): Setting[] {
  return textures.flatMap((binding, i) =>
    settingsOfBinding(binding, [samplers[i]], () => unitSettings(binding, samplers[i])),
  );
}

function unitSettings(binding: TextureBinding, { name, kind }: SamplerInfo): Setting[] {
  const { unit, texture, sampler, samplerObject } = binding;
  const group = new Group(`Texture unit ${unit}: ${name}`, 'texture');
  const target = TEXTURE_KINDS.nameOf(kind);
  const bind = [command('activeTexture', `TEXTURE${unit}`), command('bindTexture', target, texture?.resource)];
  const bound = group.setting(textureKey(unit, kind), target, [texture?.resource], ...bind);
  if (!texture) return [bound];

  const parameter = (parameterName: GlEnumName, value: Argument) => {
    const key = stateKey('textureParameter', GL[parameterName], (samplerObject ?? texture.resource).id);
    const call = `${samplerObject ? 'sampler' : 'tex'}Parameter${typeof value === 'string' ? 'i' : 'f'}`;
    return group.setting(key, parameterName, [value], command(call, samplerObject ?? target, parameterName, value));
  };
  const { minFilter, magFilter, mipFilter, wrap, compare } = sampler;
  return [
    bound,
    group.setting(
      stateKey('sampler', unit),
      'SAMPLER_BINDING',
      [samplerObject],
      command('bindSampler', unit, samplerObject),
    ),
    parameter('TEXTURE_MIN_FILTER', MIN_FILTERS.nameOf(`${minFilter} ${mipFilter}`)),
    parameter('TEXTURE_MAG_FILTER', FILTERS.nameOf(magFilter)),
    parameter('TEXTURE_WRAP_S', WRAPS.nameOf(wrap[0])),
    parameter('TEXTURE_WRAP_T', WRAPS.nameOf(wrap[1])),
    ...(kind === '3d' ? [parameter('TEXTURE_WRAP_R', WRAPS.nameOf(wrap[2]))] : []),
    ...(mipFilter === 'none'
      ? []
      : [parameter('TEXTURE_MIN_LOD', sampler.minLod), parameter('TEXTURE_MAX_LOD', sampler.maxLod)]),
    parameter('TEXTURE_MAX_ANISOTROPY_EXT', sampler.maxAnisotropy),
    parameter('TEXTURE_COMPARE_MODE', compare ? 'COMPARE_REF_TO_TEXTURE' : 'NONE'),
    ...(compare ? [parameter('TEXTURE_COMPARE_FUNC', COMPARISONS.nameOf(compare))] : []),
  ];
}
