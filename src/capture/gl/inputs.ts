import type { BufferView } from '../../frame/resources.ts';
import type { AttributeBinding, AttributeConstant, TextureBinding } from '../../frame/state.ts';
import type { SamplerInfo } from '../../shader/program.ts';
import { NO_INPUTS, type GlContext, type Inputs } from './context.ts';
import { bufferRange } from './memory.ts';
import type { GlBuffer } from './objects.ts';
import { sharedList } from './sharing.ts';
import { DEFAULT_SAMPLER } from './texture.ts';

/** Follows the bindings from the current program to what feeds it. */
export function resolveInputs(gl: GlContext): Inputs {
  const executable = gl.program?.executable;
  if (!executable) return NO_INPUTS;
  const { program, locations, samplers } = executable.compile();
  const { linked } = program;
  if (!linked) return { ...NO_INPUTS, program };

  const last = gl.lastInputs;
  const attributes = locations.map((location, i) => attributeAt(gl, location, linked.attributes[i].name));
  const blockSlots = linked.blocks.map(({ name }) => executable.blockBindings.get(name) ?? 0);
  const blocks = blockSlots.map((slot, i) => blockAt(gl, slot, linked.blocks[i].name));
  const textures = samplers.map(({ slot, element }, i) => textureAt(gl, slot.words[element] ?? 0, linked.samplers[i]));
  return (gl.lastInputs = {
    program,
    attributes: sharedList(last.attributes, attributes),
    uniforms: executable.uniforms(),
    blocks: sharedList(last.blocks, blocks),
    textures: sharedList(last.textures, textures),
    vertexArray: gl.vertexArray.resource,
    blockSlots: sharedList(last.blockSlots, blockSlots),
  });
}

/** A buffer that was never given a size has none. */
export function viewOf(gl: GlContext, buffer: GlBuffer): BufferView {
  return (buffer.view ??= gl.capture.memory.buffer(buffer.resource, 0, { kind: 'blank' }));
}

export function attributeValue(gl: GlContext, location: number): AttributeConstant {
  let value = gl.attributeValues.get(location);
  if (!value)
    gl.attributeValues.set(location, (value = { kind: 'constant', location, type: 'float', value: [0, 0, 0, 1] }));
  return value;
}

function attributeAt(gl: GlContext, location: number, name: string): AttributeBinding {
  const slot = gl.vertexArray.slots[location];
  if (!slot?.enabled) return attributeValue(gl, location);
  const whole = slot.buffer && viewOf(gl, slot.buffer);
  if (slot.resolved && slot.resolved.buffer?.storage === whole?.storage) return slot.resolved;
  if (whole) gl.capture.objects.name(whole.storage.owner, name, 'use');
  const { format, stride, offset } = slot.pointer;
  const buffer = whole && bufferRange(whole, offset);
  return (slot.resolved = { kind: 'array', location, buffer, format, stride, divisor: slot.divisor });
}

function blockAt(gl: GlContext, slot: number, name: string): BufferView | undefined {
  const binding = gl.blockBuffers[slot];
  if (!binding?.buffer) return undefined;
  const whole = viewOf(gl, binding.buffer);
  if (binding.lastView?.storage === whole.storage) return binding.lastView;
  gl.capture.objects.name(whole.storage.owner, name, 'use');
  return (binding.lastView = bufferRange(whole, binding.offset, binding.byteLength));
}

const bindingDevices = new WeakMap<TextureBinding, object>();

function textureAt(gl: GlContext, unit: number, { name, kind }: SamplerInfo): TextureBinding {
  const bound = gl.units[unit]?.[kind];
  if (!bound) {
    const empty = gl.lastInputs.textures.find((binding) => binding.unit === unit && !binding.texture);
    return empty ?? { unit, texture: undefined, sampler: DEFAULT_SAMPLER, incomplete: undefined };
  }
  const { gles2 } = gl.device;
  const texture = bound.view(gles2);
  const samplerObject = gl.units[unit]?.sampler?.resource;
  const sampler = (gl.units[unit]?.sampler ?? bound).state;
  const last = bound.lastBinding;
  const same = last?.unit === unit && last.texture === texture && last.sampler === sampler;
  // Enabling an extension can make a texture complete.
  if (same && last.samplerObject === samplerObject && bindingDevices.get(last) === gl.capabilities) return last;

  gl.capture.objects.name(bound.resource, name, 'use');
  const incomplete = bound.incompleteness(sampler, gl.capabilities, gles2);
  const binding = { unit, texture, sampler, samplerObject, incomplete };
  bindingDevices.set(binding, gl.capabilities);
  return (bound.lastBinding = binding);
}
