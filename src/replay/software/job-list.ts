import { JOB } from './memory/records.ts';

const JOB_WORDS = JOB.bytes / 4;
const JOB_SLOTS = 1024;
const JOB_PRIMITIVES = 2048;
/** With this many instances there are enough to share out whole. */
const MANY_INSTANCES = 8;

/** The geometry of one `DRAW`: so many slots and primitives for each of a range of instances. */
export interface Workload {
  readonly slots: number;
  readonly primitives: number;
  readonly firstInstance: number;
  readonly instances: number;
}

export interface JobRange {
  readonly firstJob: number;
  readonly endJob: number;
  /** How many of them only shade, and must finish before the rest start. */
  readonly shadingJobs: number;
}

/** Cuts draws into `JOB`s of about the same size. */
export class JobList {
  readonly words: number[] = [];

  get length(): number {
    return this.words.length / JOB_WORDS;
  }

  /** A small mesh is shaded and binned in one job. A large one is shaded by several, and then binned by several. */
  add(draw: number, { slots, primitives, firstInstance, instances }: Workload): JobRange {
    const firstJob = this.length;
    const end = firstInstance + instances;
    const fitting = Math.floor(Math.min(JOB_SLOTS / slots, JOB_PRIMITIVES / primitives));
    if (fitting > 0 || instances >= MANY_INSTANCES) {
      inPieces(firstInstance, end, Math.max(fitting, 1), (from, to) =>
        this.push(draw, from, to, 0, slots, 0, primitives),
      );
      return { firstJob, endJob: this.length, shadingJobs: 0 };
    }
    inPieces(0, slots, JOB_SLOTS, (from, to) => this.push(draw, firstInstance, end, from, to, 0, 0));
    const shadingJobs = this.length - firstJob;
    for (let instance = firstInstance; instance < end; instance++) {
      inPieces(0, primitives, JOB_PRIMITIVES, (from, to) => this.push(draw, instance, instance + 1, 0, 0, from, to));
    }
    return { firstJob, endJob: this.length, shadingJobs };
  }

  /** The fields are those of `JOB`, in order. */
  private push(...fields: number[]): void {
    for (let word = 0; word < JOB_WORDS; word++) this.words.push(fields[word] ?? 0);
  }
}

function inPieces(start: number, end: number, size: number, visit: (from: number, to: number) => void): void {
  for (let from = start; from < end; from += size) visit(from, Math.min(from + size, end));
}
