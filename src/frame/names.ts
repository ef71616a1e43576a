import { clearedParts } from './dependencies.ts';
import type { DrawContext } from './frame.ts';
import type { CopyImage, Draw } from './operations.ts';
import type { BufferView, ImageView } from './resources.ts';
import type { State } from './state.ts';

/** What a person would call a context, such as `Teapot · MeshStandardMaterial` or `Clear colour, depth`. */
export function contextName({ operation, state }: DrawContext): string {
  switch (operation.kind) {
    case 'draw':
      return drawName(operation, state);
    case 'clear': {
      const aspects = new Set(clearedParts(operation, state).map(({ aspect }) => aspect));
      return `Clear ${[...aspects].join(', ').replace('color', 'colour') || 'nothing'}`;
    }
    case 'copyImage':
      return copyName(operation);
    case 'copyBuffer':
      return `Copy ${nameOf(operation.source)} to ${nameOf(operation.destination)}`;
    case 'copyBufferToImage':
      return `Copy ${nameOf(operation.source.buffer)} to ${nameOf(operation.destination.image)}`;
    case 'copyImageToBuffer':
      return `Copy ${nameOf(operation.source.image)} to ${nameOf(operation.destination.buffer)}`;
    case 'uploadBuffer':
      return `Upload to ${nameOf(operation.destination)}`;
    case 'uploadImage':
      return `Upload to ${nameOf(operation.destination.image)}`;
    case 'generateMips':
      return `Generate mips of ${operation.texture.resource.name}`;
    case 'invalidate':
      return `Invalidate ${[...new Set(operation.parts.map(({ surface }) => nameOf(surface.image)))].join(', ')}`.trim();
    case 'readImage':
      return `Read ${nameOf(operation.source.image)}`;
    case 'readBuffer':
      return `Read ${nameOf(operation.source)}`;
    case 'present':
      return 'Present';
    case 'query':
    case 'fence':
      return operation.description;
    case 'unsupported':
      return `Unsupported: ${operation.reason}`;
  }
}

function nameOf({ storage }: BufferView | ImageView): string {
  return storage.owner.name;
}

function drawName(draw: Draw, state: State): string {
  const program = state.program?.resource.name ?? 'No program';
  const mesh = state.vertexArray?.labelled ? state.vertexArray.name : meshName(draw, state);
  return mesh ? `${mesh} · ${program}` : program;
}

/** The words that its labelled buffers begin with: `Hull indices` and `Hull normals` make `Hull`. */
function meshName({ indices }: Draw, { attributes }: State): string | undefined {
  const buffers = [
    indices?.buffer,
    ...attributes.map((binding) => (binding.kind === 'array' ? binding.buffer : undefined)),
  ];
  const [first, ...others] = buffers.flatMap((buffer) =>
    buffer?.storage.owner.labelled ? [nameOf(buffer).split(' ')] : [],
  );
  const parting = first?.findIndex((word, i) => others.some((words) => words[i] !== word));
  return first?.slice(0, parting > 0 ? parting : undefined).join(' ');
}

function copyName({ parts }: CopyImage): string {
  if (parts.length === 0) return 'Copy nothing';
  const [{ source, destination }] = parts;
  const verb = source.image.samples > destination.image.samples ? 'Resolve' : 'Copy';
  return `${verb} ${nameOf(source.image)} to ${nameOf(destination.image)}`;
}
