import type { Call } from '../../container/calls.ts';
import { formatCall } from '../../container/format-call.ts';
import { enumName } from '../../container/gl-enums.ts';
import { accessesOf } from '../../frame/dependencies.ts';
import type { Capabilities, Capture, DrawContext, DrawId, Frame } from '../../frame/frame.ts';
import type { Operation } from '../../frame/operations.ts';
import type { ResourceEntry, Storage } from '../../frame/resources.ts';
import type { State } from '../../frame/state.ts';
import { validate } from '../../frame/validate.ts';
import { GlDialect } from './dialect/dialect.ts';
import { NamedKeys } from './keys.ts';
import { Memory, setInitialContent } from './memory.ts';
import { GlBuffer, GlRenderbuffer, ObjectTable, type GlObject } from './objects.ts';
import { GlProgram, type Executable, type UniformSlot } from './program.ts';
import { GlTexture } from './texture.ts';

const MOST_NOTES = 50;

export interface UniformLocation {
  readonly name: string;
  /** Undefined if the program had not linked. */
  readonly executable: Executable | undefined;
  readonly slot: UniformSlot | undefined;
  readonly element: number;
}

/** What the contexts of one capture share, and the frames that they have made so far. */
export class CaptureBuilder {
  readonly objects = new ObjectTable();
  readonly locations = new Map<number, UniformLocation>();
  readonly memory = new Memory();
  readonly keys = new NamedKeys();
  private readonly frames: Frame[] = [];
  private draws: DrawContext[] = [];
  private nextId = 0;
  private readonly notes = new Set<string>();
  /** Storage of unknown content that has since been written, or whose reading has been reported. */
  private readonly settled = new Set<Storage>();

  note(text: string): void {
    if (this.notes.size < MOST_NOTES) this.notes.add(text);
  }

  /** `error` is the name of the GL error with which the call was rejected. */
  add(parts: Omit<DrawContext, 'id' | 'skipped'>, capabilities: Capabilities, error: string | undefined): void {
    const context = { id: this.nextId++ as DrawId, ...parts, skipped: undefined as string | undefined };
    const { operation, state } = context;
    const renders = operation.kind === 'draw' || operation.kind === 'clear';
    if (error) {
      context.skipped = `Rejected with ${error}. ${validate(context, capabilities) ?? ''}`.trim();
    } else if (renders && (!state.targets || (operation.kind === 'draw' && !state.program))) {
      context.skipped = validate(context, capabilities);
    }
    const unknown = this.firstUnknownRead(context);
    if (unknown) context.caveat ??= `It reads ${unknown.owner.name}, whose earlier contents the capture lacks.`;
    this.draws.push(context);
  }

  /** Set-up calls come before the first frame, so there is no replaying what they compute. */
  loseInSetUp(operation: Operation, state: State): void {
    const { writes } = accessesOf({ operation, state, skipped: undefined });
    for (const storage of writes) setInitialContent(storage, { kind: 'unknown' });
  }

  endFrame(): void {
    if (this.draws.length > 0) this.frames.push({ draws: this.draws });
    this.draws = [];
  }

  describe(call: Call): string {
    const text = formatCall(call, (id) => this.objects.all.get(id)?.resource?.name ?? this.locations.get(id)?.name);
    return call.error === 0 ? text : `${text} ✗ ${enumName(call.error)}`;
  }

  finish(devices: readonly Capabilities[], canvases: readonly GlRenderbuffer[]): Capture {
    const resources = [...canvases, ...this.objects.all.values()].flatMap((object) => entryOf(object) ?? []);
    return {
      devices,
      frames: this.frames,
      resources,
      notes: [...this.notes],
      dialect: new GlDialect(this.keys, devices),
    };
  }

  private firstUnknownRead(context: DrawContext): Storage | undefined {
    const { reads, writes } = accessesOf(context);
    const unsettled = (storage: Storage) => storage.initial.kind === 'unknown' && !this.settled.has(storage);
    const unknown = reads.find(unsettled);
    for (const storage of unknown ? [...reads, ...writes] : writes) if (unsettled(storage)) this.settled.add(storage);
    return unknown;
  }
}

function entryOf(object: GlObject): ResourceEntry | undefined {
  if (object instanceof GlBuffer)
    return object.view && { kind: 'buffer', resource: object.resource, buffer: object.view };
  if (object instanceof GlProgram) {
    const program = object.executable?.compiled?.program;
    return program && { kind: 'program', resource: object.resource, program };
  }
  if (object instanceof GlTexture) {
    const texture = object.chain(object.image(0) ? 0 : object.baseLevel, Infinity);
    return texture.levels.length > 0 ? { kind: 'images', resource: object.resource, texture } : undefined;
  }
  if (object instanceof GlRenderbuffer && object.image) {
    const { resource, image } = object;
    return { kind: 'images', resource, texture: { resource, kind: '2d', levels: [[image]], swizzle: 'rgba' } };
  }
  return undefined;
}
