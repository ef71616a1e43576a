import { bytesOf, type Call, type Value } from '../../container/calls.ts';
import { enumName, GL } from '../../container/gl-enums.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { buffers, labels, origins, textures, type Level } from '../idle/objects.ts';
import { attributeLayout, readAttribute } from '../readback/attributes.ts';
import { readBuffer } from '../readback/buffers.ts';
import { describeRenderbuffer, readDeletedLevel, readRenderbuffer } from '../readback/renderbuffers.ts';
import { readLevel } from '../readback/textures.ts';
import { contextState } from './context-state.ts';
import { creationOf, definitionOf } from './definitions.ts';
import type { Part } from './touches.ts';

/** What the contexts of one capture share. */
export interface Shared {
  readonly ids: Map<object, number>;
  readonly warnings: Set<string>;
}

/** Contents from before the capture that have been neither saved nor overwritten. */
interface Unsaved {
  readonly level?: Level;
  read(part: Part): GlCall | undefined;
}

export class LoadedLateError extends Error {
  constructor() {
    super(
      'The recorder was loaded after the app had created its WebGL context. Import it before anything that calls ' +
        'getContext, or record the page with `drawback capture`.',
    );
  }
}

/**
 * One context as it was when the capture began, as set-up calls. It is taken lazily: an object when a call first names
 * it, and its contents when a call first needs them. Nothing can have changed either before that.
 */
export class Snapshot {
  private readonly context: TrackedContext;
  private readonly index: number;
  private readonly shared: Shared;
  private readonly definitions: Call[] = [];
  private readonly state: Call[];
  private readonly unsaved = new Map<object, Unsaved[]>();
  /** Deleted buffers, whose contents are gathered from each attribute layout that reads them. */
  private readonly gathered = new Map<object, { data: Uint8Array; layouts: Set<string> }>();

  constructor(context: TrackedContext, index: number, shared: Shared) {
    this.context = context;
    this.index = index;
    this.shared = shared;
    this.add(['resizeCanvas', context.app.drawingBufferWidth, context.app.drawingBufferHeight]);
    for (const name of context.extensions.values()) this.add(['getExtension', name], true);
    const { app } = context;
    const format = 'drawingBufferFormat' in app ? app.drawingBufferFormat : GL.RGBA8;
    if (format !== GL.RGBA8 && format !== GL.RGB8) {
      this.add(['drawingBufferStorage', format, app.drawingBufferWidth, app.drawingBufferHeight]);
    }
    this.state = contextState(context).map((call) => this.setupCall(call));
  }

  get calls(): Call[] {
    return [...this.definitions, ...this.state];
  }

  add(call: GlCall, result: Value = null): void {
    this.definitions.push(this.setupCall(call, result));
  }

  /** Numbers an object that the app has just made. */
  adopt(object: object): number {
    const { ids } = this.shared;
    if (!ids.has(object)) ids.set(object, ids.size + 1);
    return ids.get(object) as number;
  }

  /** Defines the object if this is the first mention of it. */
  idOf(object: object): number {
    const known = this.shared.ids.get(object);
    if (known !== undefined) return known;
    const origin = origins.get(object);
    if (!origin) throw new LoadedLateError();
    // The browser rejects another context's objects, so any number that means nothing will do.
    if (origin.context !== this.context) return 0;

    const creation = this.setupCall(creationOf(origin.kind, object));
    const id = this.adopt(object);
    this.definitions.push({ ...creation, result: id });
    const definition = definitionOf(this.context, origin.kind, object);
    // Other objects' definitions change bindings, so they must not land in the middle of this one.
    for (const argument of definition.flat()) {
      if (isWebGlObject(argument) && origins.get(argument)?.kind !== 'location') this.idOf(argument);
    }
    for (const call of definition) this.add(call);
    if (labels.has(object)) this.add(['label', object, labels.get(object)]);
    this.unsaved.set(object, this.contentsOf(object));
    return id;
  }

  /** Turns objects into their numbers. All other arguments must be values already. */
  encode([, ...args]: GlCall): Value[] {
    return args.map((argument) => (isWebGlObject(argument) ? this.idOf(argument) : ((argument ?? null) as Value)));
  }

  save(part: Part): void {
    this.idOf(part.object);
    for (const content of this.take(part)) {
      const call = content.read(part);
      if (call) this.add(call);
      else this.noteLoss(part.object);
    }
    this.gather(part);
  }

  private gather({ object, attribute }: Part): void {
    const buffer = this.gathered.get(object);
    if (!buffer || attribute === undefined) return;
    const layout = JSON.stringify(attributeLayout(this.context, attribute));
    if (!buffer.layouts.has(layout) && !readAttribute(this.context, attribute, buffer.data)) this.noteLoss(object);
    buffer.layouts.add(layout);
  }

  private noteLoss(object: object): void {
    this.shared.warnings.add(`The browser could not give back the contents of ${this.describe(object)}.`);
  }

  forget(part: Part): void {
    this.take(part);
  }

  private take({ object, target, level }: Part): Unsaved[] {
    const all = this.unsaved.get(object);
    if (!all?.length) return [];
    const isTaken = (each: Unsaved) =>
      !each.level || level === undefined || (each.level.target === target && each.level.level === level);
    this.unsaved.set(
      object,
      all.filter((each) => !isTaken(each)),
    );
    return all.filter(isTaken);
  }

  private contentsOf(object: object): Unsaved[] {
    const { context } = this;
    if (buffers.has(object)) {
      const read = ({ attribute, written = [0, 0] }: Part): GlCall | undefined => {
        let data = readBuffer(context, object)?.fill(0, ...written);
        if (!data && attribute !== undefined) {
          data = new Uint8Array(buffers.get(object)?.byteLength ?? 0);
          this.gathered.set(object, { data, layouts: new Set() });
        }
        return data && ['bufferContent', object, bytesOf(data)];
      };
      return [{ read }];
    }
    if (describeRenderbuffer(context, object)) {
      const read = ({ holder }: Part): GlCall | undefined => {
        const image = readRenderbuffer(context, object, holder);
        return image && ['renderbufferContent', object, image];
      };
      return [{ read }];
    }
    const isReadable = (level: Level) =>
      level.width * level.height > 0 && !/COMPRESSED/.test(enumName(level.internalformat));
    return (textures.get(object)?.levels ?? []).filter(isReadable).map((level) => ({
      level,
      read({ holder }) {
        const isDeleted = holder && !context.gl.isTexture(object);
        const image = isDeleted ? readDeletedLevel(context, level, holder) : readLevel(context, object, level);
        return image && ['textureContent', object, level.target, level.level, image];
      },
    }));
  }

  private describe(object: object): string {
    const label = labels.get(object);
    return `${origins.get(object)?.kind} ${label === undefined ? this.idOf(object) : `"${label}"`}`;
  }

  private setupCall(call: GlCall, result: Value = null): Call {
    return { name: call[0], args: this.encode(call), result, context: this.index, setup: true, error: 0 };
  }
}

/** Also true of those that the recorder never saw being made. */
export function isWebGlObject(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return origins.has(value) || (Symbol.toStringTag in value && String(value[Symbol.toStringTag]).startsWith('WebGL'));
}
