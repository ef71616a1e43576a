import { corrupt } from '../../container/capture-error.ts';

/** A call that GL itself would reject. Like one that the browser did reject, it changes nothing. */
export class Rejection extends Error {}

export function required<Value>(value: Value | undefined | null, otherwise: string): Value {
  if (value === undefined || value === null) throw new Rejection(otherwise);
  return value;
}

/** For numbers that size an allocation, and that no GPU would have accepted. */
export function checkSize(what: string, value: number, most: number): void {
  if (!(value >= 0 && value <= most)) throw corrupt(`${what} is ${value}, outside 0 to ${most}`);
}
