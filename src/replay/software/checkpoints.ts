import type { Heap } from './memory/heap.ts';
import type { Residency } from './residency.ts';
import type { SavedTile, TiledMemory } from './tiled-memory.ts';

interface Checkpoint {
  /** How many operations of the capture had run. */
  readonly moment: number;
  /** Memory that is not here was as the capture began. */
  readonly tiles: ReadonlyMap<TiledMemory, readonly (SavedTile | 'initial')[]>;
}

/** Saved states of a replay. Each holds copies only of the tiles that changed since the last save or restore. */
export class Checkpoints {
  /** In order. The first is the start of the capture, which costs nothing. */
  private readonly list: Checkpoint[] = [{ moment: 0, tiles: new Map() }];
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
    if (this.before(moment) === moment) return;
    const tiles = new Map<TiledMemory, (SavedTile | 'initial')[]>();
    for (const { memory } of this.residency.written()) {
      const states = memory.tiles.map((state, tile) => {
        if (state === 'initial') return state;
        const saved = state === 'changed' || state.users === 0 ? memory.saveTile(tile) : state;
        if (saved.users++ === 0) this.bytes += saved.bytes;
        return saved;
      });
      tiles.set(memory, states);
    }
    const { list } = this;
    list.splice(this.indexBefore(moment) + 1, 0, { moment, tiles });

    while (this.bytes > this.budget) {
      const losses = list.slice(1).map((_, i) => loss(list[i].moment, list[i + 2]?.moment ?? Infinity));
      this.release(list.splice(1 + losses.indexOf(Math.min(...losses)), 1)[0]);
    }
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

  private indexBefore(moment: number): number {
    return this.list.findLastIndex((checkpoint) => checkpoint.moment <= moment);
  }

  private release({ tiles }: Checkpoint): void {
    for (const states of tiles.values()) {
      for (const state of states) {
        if (state === 'initial' || --state.users > 0) continue;
        this.bytes -= state.bytes;
        this.heap.free(state.address);
      }
    }
  }
}
