import { PIXEL_FORMATS, isIntegerFormat, type PixelFormatName } from '../formats/pixel-formats.ts';
import { vertexFormatBytes } from '../formats/vertex-formats.ts';
import type { LinkedProgram } from '../shader/program.ts';
import type { Capabilities, DrawContext } from './frame.ts';
import type { Draw } from './operations.ts';
import type { AttributeBinding, State, Targets } from './state.ts';

interface Subject {
  readonly draw: Draw;
  readonly state: State;
  readonly targets: Targets;
  readonly program: LinkedProgram;
  readonly capabilities: Capabilities;
}

/** Each check yields the faults that it finds. */
const CHECKS: readonly ((subject: Subject) => Iterable<string>)[] = [
  indexFaults,
  attributeFaults,
  blockFaults,
  samplerFaults,
  feedbackLoops,
  outputFaults,
  stencilFaults,
];

/** Why a device with these capabilities would drop a draw or clear, or undefined if no cause is found. */
export function validate(
  { operation, state }: Pick<DrawContext, 'operation' | 'state'>,
  capabilities: Capabilities,
): string | undefined {
  if (operation.kind !== 'draw' && operation.kind !== 'clear') return undefined;
  const { targets, program } = state;
  if (!targets) {
    return 'The framebuffer is incomplete: it has no attachment, one has no image, or their sample counts differ.';
  }
  const attached = [...targets.colors, targets.depth, targets.stencil].flatMap((surface) => surface?.image ?? []);
  const sizes = new Set(attached.map(({ width, height }) => `${width}×${height}`));
  if (sizes.size > 1) return `The framebuffer is incomplete: its attachments are ${[...sizes].join(' and ')}.`;
  const unfit = attached.find(({ format }) => capabilities.unrenderable.includes(format));
  if (unfit) {
    return `The framebuffer is incomplete: drawing to ${unfit.format} needs an extension that is not enabled.`;
  }
  if (operation.kind === 'clear') return undefined;
  if (!program) return 'No program is in use.';
  if (!program.linked) return `${program.resource.name} did not link: ${program.log}`;

  const subject = { draw: operation, state, targets, program: program.linked, capabilities };
  for (const check of CHECKS) for (const fault of check(subject)) return fault;
  return undefined;
}

function* indexFaults({ draw: { indices, count } }: Subject): Iterable<string> {
  if (!indices) return;
  const { buffer, bytesPerIndex } = indices;
  if (!buffer) return yield 'No index buffer is bound.';
  if (buffer.offset % bytesPerIndex !== 0) yield `The indices' offset is not a multiple of ${bytesPerIndex} bytes.`;
  const available = Math.floor(buffer.byteLength / bytesPerIndex);
  if (count > available)
    yield `It needs ${count} indices, but ${buffer.storage.owner.name} has only ${available} left.`;
}

function* attributeFaults({ draw, state, program }: Subject): Iterable<string> {
  for (const [i, binding] of state.attributes.entries()) {
    const { name, type } = program.attributes[i];
    if (binding.location < 0) continue;
    if (attributeType(binding) !== type)
      yield `Attribute ${name} is ${type}, but is given ${attributeType(binding)} data.`;
    if (binding.kind !== 'array') continue;
    const { buffer, format, stride, divisor } = binding;
    if (!buffer) return yield `Attribute ${name} is enabled, but has no buffer.`;
    const available = Math.max(Math.floor((buffer.byteLength - vertexFormatBytes(format)) / stride) + 1, 0);
    const needed = divisor > 0 ? Math.ceil(draw.instances / divisor) : draw.indices ? 0 : draw.first + draw.count;
    if (needed > available) yield `Attribute ${name} needs ${needed} elements, but its buffer has only ${available}.`;
  }
}

function attributeType(binding: AttributeBinding): string {
  if (binding.kind === 'constant') return binding.type;
  const { kind } = binding.format;
  return kind === 'sint' ? 'int' : kind === 'uint' ? 'uint' : 'float';
}

function* blockFaults({ state, program }: Subject): Iterable<string> {
  for (const [i, { name, byteLength }] of program.blocks.entries()) {
    const buffer = state.blocks[i];
    if (!buffer) yield `Uniform block ${name} has no buffer.`;
    else if (buffer.byteLength < byteLength) {
      yield `Uniform block ${name} needs ${byteLength} bytes, but is given ${buffer.byteLength}.`;
    }
  }
}

function* samplerFaults({ state, program }: Subject): Iterable<string> {
  for (const [i, { unit, texture, sampler, incomplete }] of state.textures.entries()) {
    const { name, kind, type, shadow } = program.samplers[i];
    const clash = program.samplers.find(
      (other, j) =>
        state.textures[j].unit === unit && (other.kind !== kind || other.type !== type || other.shadow !== shadow),
    );
    if (clash) yield `Samplers ${name} and ${clash.name} are of different types, but both use texture unit ${unit}.`;
    if (!texture || incomplete !== undefined) continue;
    const { format } = texture.levels[0][0];
    const compares = sampler.compare !== undefined && format.startsWith('depth');
    if (valueType(format) !== type) yield `Sampler ${name} reads ${type} values, but its texture is ${format}.`;
    if (shadow && !compares) yield `Shadow sampler ${name} needs a depth texture with comparison on.`;
    if (!shadow && compares) yield `Sampler ${name} is not a shadow sampler, but its texture has comparison on.`;
  }
}

function valueType(format: PixelFormatName): string {
  if (!isIntegerFormat(format)) return 'float';
  return PIXEL_FORMATS[format].channels[0].kind === 'sint' ? 'int' : 'uint';
}

function* feedbackLoops({ state, targets, program }: Subject): Iterable<string> {
  const attached = new Set(
    [...targets.colors, targets.depth, targets.stencil].map((surface) => surface?.image.storage),
  );
  for (const [i, { texture, sampler }] of state.textures.entries()) {
    const levels = texture?.levels.slice(0, sampler.mipFilter === 'none' ? 1 : undefined) ?? [];
    if (levels.flat().some(({ storage }) => attached.has(storage))) {
      yield `Feedback loop: ${program.samplers[i].name} samples ${texture!.resource.name}, which is being drawn to.`;
    }
  }
}

function* outputFaults({ state, targets, program, capabilities }: Subject): Iterable<string> {
  if (state.raster.discard) return;
  for (const [location, surface] of targets.colors.entries()) {
    const { mask, blend } = state.blend.outputs[location];
    if (!surface || !mask.includes(true)) continue;
    const { format } = surface.image;
    const output = program.colorOutputs.find((each) => program.broadcastsColor || each.location === location);
    if (!output) yield `The fragment shader has no output for colour attachment ${location}.`;
    else if (output.type !== valueType(format))
      yield `Output ${output.name} is ${output.type}, but its target is ${format}.`;
    if (blend && capabilities.unblendable.includes(format)) {
      yield `Blending into ${format} needs an extension that is not enabled.`;
    }
  }
}

function* stencilFaults({ state: { stencil }, targets }: Subject): Iterable<string> {
  const { front, back } = stencil;
  const differ =
    front.reference !== back.reference || front.readMask !== back.readMask || front.writeMask !== back.writeMask;
  if (stencil.test && targets.stencil && differ)
    yield 'Front and back faces have different stencil references or masks.';
}
