import { RequestError } from './errors.ts';

export interface PageRequest {
  /** The first row wanted; 0 if left out. */
  readonly start?: number;
  /** At most this many; 256 if left out. */
  readonly count?: number;
}

/** The rows of a page, from the first up to the second. A page past the end is empty. */
export function pageBounds({ start = 0, count = 256 }: PageRequest, total: number): [number, number] {
  if (![start, count].every((value) => Number.isInteger(value) && value >= 0)) {
    throw new RequestError(`A page's start and count must be whole numbers from 0, not ${start} and ${count}.`);
  }
  return [Math.min(start, total), Math.min(start + count, total)];
}
