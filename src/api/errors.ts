export { CaptureError } from '../container/capture-error.ts';

/** A question that this capture cannot answer, such as a draw that it does not have. The message says why. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
}

/** Checks an index that a user may have typed. `owner` is such as "this capture". */
export function checkIndex(index: number, count: number, noun: string, owner: string): number {
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  const choice = count === 0 ? 'none' : count === 1 ? `only ${noun} 0` : `${noun}s 0 to ${count - 1}`;
  throw new RequestError(`There is no ${noun} ${index}: ${owner} has ${choice}.`);
}
