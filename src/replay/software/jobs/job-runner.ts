import { COPY, COPY_ROWS } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';
import { GeometryJobs } from './geometry-jobs.ts';
import { JobBoard, PHASE } from './job-board.ts';
import { Kernels } from './kernels.ts';
import { TileJobs } from './tile-jobs.ts';

/** What every thread runs, the first included. */
export class JobRunner {
  readonly board: JobBoard;
  readonly kernels: Kernels;
  private readonly geometry: GeometryJobs;
  private readonly tiles: TileJobs;

  constructor(
    private readonly views: Views,
    thread: number,
  ) {
    this.board = new JobBoard(views);
    this.kernels = new Kernels(views, this.board);
    const { scratches } = this.board;
    this.geometry = new GeometryJobs(views, this.kernels, scratches[thread]);
    this.tiles = new TileJobs(views, this.kernels, scratches[thread], scratches);
  }

  takeJobs(): void {
    const { board } = this;
    for (let job; (job = board.claim()) >= 0; board.finish()) {
      try {
        if (board.phase === PHASE.geometry) this.geometry.run(board.record, job);
        else if (board.phase === PHASE.tiles) this.tiles.run(board.record, job);
        else if (board.phase === PHASE.copy) this.copyRows(board.record, job);
      } catch (error) {
        board.fail(error);
      }
    }
  }

  private copyRows(copy: number, band: number): void {
    const { views } = this;
    const from = views.word(copy + COPY.offset.bottom) + band * COPY_ROWS;
    const to = Math.min(from + COPY_ROWS, views.word(copy + COPY.offset.top));
    this.kernels.get(views.word(copy + COPY.offset.kernel)).rows(copy, from, to);
  }
}
