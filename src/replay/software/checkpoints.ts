import { OutOfMemoryError, type Heap } from './memory/heap.ts';
import type { Residency } from './residency.ts';
import type { SavedTile, TiledMemory } from './tiled-memory.ts';

/** The rest of the budget is kept for brief checkpoints. */
const LASTING_SHARE = 0.75;

interface Checkpoint {
  /** How many operations of the capture had run. */
  readonly moment: number;
  readonly isBrief?: boolean;
  /** Memory that is not here was as the capture began. */
  readonly tiles: ReadonlyMap<TiledMemory, readonly (SavedTile | 'initial')[]>;
}

/** Saved states of a replay. Each holds copies only of the tiles that changed since the last save or restore. */
export class Checkpoints {
  /** In order. The first is the start of the capture, which costs nothing. */
  private list: Checkpoint[] = [{ moment: 0, tiles: new Map() }];
  private bytes = 0;

  constructor(
    private readonly heap: Heap,
    private readonly residency: Residency,
    private readonly budget: number,
  ) {}

  /** The latest moment with a checkpoint that is not after this one. */
  before(moment: number): number {
    return this.list[this.indexBefore(moment)].moment;
  }

  /** To stay in budget, drops the checkpoints whose loss is least; `loss` is told the moments on either side. */
  save(moment: number, loss: (earlier: number, later: number) => number): void {
    this.dropBrief(() => true);
    if (this.before(moment) === moment) return;
    const tiles = this.saveTiles();
    if (!tiles) return;
    const { list } = this;
    list.splice(this.indexBefore(moment) + 1, 0, { moment, tiles });

    while (this.bytes > LASTING_SHARE * this.budget) {
      const losses = list.slice(1).map((_, i) => loss(list[i].moment, list[i + 2]?.moment ?? Infinity));
      this.release(list.splice(1 + losses.indexOf(Math.min(...losses)), 1)[0]);
    }
  }

  /** Saves a checkpoint for a user who is stepping back, if there is room. It lasts until they have passed it. */
  saveBriefly(moment: number): void {
    const lasting = this.list.findLast((each) => !each.isBrief && each.moment <= moment)?.moment ?? 0;
    this.dropBrief((each) => each > moment || each < lasting);
    const tiles = this.before(moment) === moment ? undefined : this.saveTiles();
    if (tiles) this.list.splice(this.indexBefore(moment) + 1, 0, { moment, tiles, isBrief: true });
    this.dropBrief(() => this.bytes > this.budget);
  }

  /** Goes to `before(moment)`, copying only the tiles that differ. */
  restore(moment: number): void {
    const { tiles } = this.list[this.indexBefore(moment)];
    for (const { memory, initial } of this.residency.written()) {
      const wanted = tiles.get(memory);
      memory.tiles.forEach((state, tile) => {
        const target = wanted?.[tile] ?? 'initial';
        if (state !== target) memory.restoreTile(tile, target === 'initial' ? initial() : target);
      });
    }
  }

  dispose(): void {
    for (const checkpoint of this.list.splice(1)) this.release(checkpoint);
  }

  /** Undefined if the GPU's memory runs out first. Checkpoints only save time, so the replay goes on without. */
  private saveTiles(): Checkpoint['tiles'] | undefined {
    const tiles = new Map<TiledMemory, (SavedTile | 'initial')[]>();
    try {
      for (const { memory } of this.residency.written()) {
        const states: (SavedTile | 'initial')[] = [];
        tiles.set(memory, states);
        memory.tiles.forEach((state, tile) => {
          if (state === 'initial') return void states.push(state);
          const saved = state === 'changed' || state.users === 0 ? memory.saveTile(tile) : state;
          if (saved.users++ === 0) this.bytes += saved.bytes;
          states.push(saved);
        });
      }
      return tiles;
    } catch (error) {
      this.release({ tiles });
      if (error instanceof OutOfMemoryError) return undefined;
      throw error;
    }
  }

  /** Earliest first. */
  private dropBrief(isUnwanted: (moment: number) => boolean): void {
    this.list = this.list.filter((checkpoint) => {
      const goes = checkpoint.isBrief && isUnwanted(checkpoint.moment);
      if (goes) this.release(checkpoint);
      return !goes;
    });
  }

  private indexBefore(moment: number): number {
    return this.list.findLastIndex((checkpoint) => checkpoint.moment <= moment);
  }

  private release({ tiles }: Pick<Checkpoint, 'tiles'>): void {
    for (const states of tiles.values()) {
      for (const state of states) {
        if (state === 'initial' || --state.users > 0) continue;
        this.bytes -= state.bytes;
        this.heap.free(state.address);
      }
    }
  }
}
