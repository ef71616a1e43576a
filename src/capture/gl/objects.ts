import { corrupt } from '../../container/capture-error.ts';
import { GL } from '../../container/gl-enums.ts';
import type { BufferView, ImageView, Resource, ResourceId } from '../../frame/resources.ts';
import type { Draft } from './memory.ts';
import { GlProgram } from './program.ts';
import { GlSampler, GlTexture } from './texture.ts';
import type { AttributeArray, Targets } from '../../frame/state.ts';
import type { VertexFormat } from '../../formats/vertex-formats.ts';

export class GlBuffer {
  /** All of it; undefined until it is given a size. */
  view: BufferView | undefined;
  constructor(readonly resource: Resource) {}
}

export class GlRenderbuffer {
  image: ImageView | undefined;
  constructor(readonly resource: Resource) {}
}

export interface Attachment {
  readonly object: GlTexture | GlRenderbuffer;
  readonly level: number;
  readonly face: number;
  readonly layer: number;
  readonly views?: number;
  /** What the replay leaves out when drawing to it. */
  readonly caveat?: string;
}

export class GlFramebuffer {
  /** By attachment point, such as `COLOR_ATTACHMENT0`. */
  readonly attachments = new Map<number, Attachment>();
  drawBuffers: readonly number[] = [GL.COLOR_ATTACHMENT0];
  readBuffer: number = GL.COLOR_ATTACHMENT0;
  lastTargets: Targets | undefined;
  constructor(readonly resource: Resource) {}
}

export class AttributeSlot {
  enabled = false;
  buffer: GlBuffer | undefined;
  pointer: { readonly format: VertexFormat; readonly stride: number; readonly offset: number } = {
    format: { kind: 'float', bits: 32, components: 4 },
    stride: 16,
    offset: 0,
  };
  divisor = 0;
  /** Cleared by a change to any of the above. */
  resolved: AttributeArray | undefined;
}

export class GlVertexArray {
  readonly slots: (AttributeSlot | undefined)[] = [];
  indexBuffer: GlBuffer | undefined;
  /** A context's default vertex array has no resource. */
  constructor(readonly resource: Resource | undefined) {}
}

const CLASSES = {
  buffer: GlBuffer,
  texture: GlTexture,
  sampler: GlSampler,
  renderbuffer: GlRenderbuffer,
  framebuffer: GlFramebuffer,
  vertexArray: GlVertexArray,
  program: GlProgram,
};

export type ObjectKind = keyof typeof CLASSES;
export type GlObject<Kind extends ObjectKind = ObjectKind> = InstanceType<(typeof CLASSES)[Kind]>;
export const OBJECT_KINDS = Object.keys(CLASSES) as ObjectKind[];

/** A call's number for an object. */
export type ObjectId = number | null;

/** Every object of a capture. Deleted ones stay, since they may still be in use and commands still name them. */
export class ObjectTable {
  readonly all = new Map<number, GlObject>();
  private readonly counts = new Map<Resource['kind'], number>();
  private readonly plainNames = new Map<Resource, { name: string; rank: number }>();

  create(kind: ObjectKind, id: number): void {
    if (this.all.has(id)) throw corrupt(`object ${id} is made twice`);
    this.all.set(id, new CLASSES[kind](this.newResource(kind)));
  }

  find<Kind extends ObjectKind>(kind: Kind, id: ObjectId): GlObject<Kind> | undefined {
    if (id === null) return undefined;
    const object = this.all.get(id);
    if (object?.resource?.kind !== kind) throw corrupt(`there is no ${kind} with the number ${id}`);
    return object as GlObject<Kind>;
  }

  newResource(kind: Resource['kind']): Resource {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    const noun = kind === 'vertexArray' ? 'Vertex array' : kind[0].toUpperCase() + kind.slice(1);
    const name = kind === 'canvas' && count === 1 ? noun : `${noun} ${count}`;
    const resource = { id: (this.plainNames.size + 1) as ResourceId, kind, name, labelled: false };
    this.plainNames.set(resource, { name, rank: 0 });
    return resource;
  }

  /** The app's label beats a name from the resource's source, which beats one from the first use that it is put to. */
  name(resource: Resource, name: string, from: 'use' | 'source' | 'label'): void {
    const plain = this.plainNames.get(resource)!;
    const rank = from === 'use' ? 1 : from === 'source' ? 2 : 3;
    if (rank < plain.rank || (rank === 1 && plain.rank === 1) || name === '') return;
    plain.rank = rank;
    const draft: Draft<Resource> = resource;
    draft.labelled = from === 'label';
    draft.name = draft.labelled ? name : `${name} (${plain.name.toLowerCase()})`;
  }
}
