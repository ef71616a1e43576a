import { isBytes, isImage, type Call, type Value } from './calls.ts';
import { enumName, GL } from './gl-enums.ts';
import { isObjectKind, SIGNATURES, type ValueKind } from './signatures.ts';

/** Gives an object or uniform location the name that the user knows it by. */
export type ObjectNamer = (id: number) => string | undefined;

const MOST_ITEMS = 16;
const LONGEST_TEXT = 60;
const MASK_BITS = [GL.COLOR_BUFFER_BIT, GL.DEPTH_BUFFER_BIT, GL.STENCIL_BUFFER_BIT];

const NUMERIC_PARAMETERS = /_(LOD|LEVEL|ANISOTROPY_EXT)$|^(UN)?PACK_(?!COLORSPACE)/;

/** One line, such as `bindTexture(TEXTURE_2D, texture 7)`. */
export function formatCall(call: Pick<Call, 'name' | 'args' | 'result'>, nameOf?: ObjectNamer): string {
  const signature = SIGNATURES.get(call.name);
  const args = call.args.map((value, i) => {
    const kind = signature?.parameters[i]?.kind ?? 'any';
    if (kind !== 'param') return formatValue(value, kind, nameOf);
    return formatValue(value, NUMERIC_PARAMETERS.test(enumName(Number(call.args[i - 1]))) ? 'float' : 'enum');
  });
  const result = call.result === null ? '' : ` → ${formatValue(call.result, signature?.result ?? 'any', nameOf)}`;
  return `${call.name}(${args.join(', ')})${result}`;
}

export function formatValue(value: Value, kind: ValueKind, nameOf?: ObjectNamer): string {
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'number') return formatNumber(value, kind, nameOf);
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
  }
  if (isBytes(value)) return `<${value.byteLength} bytes>`;
  if (isImage(value)) return `<${value.width}×${value.height} image>`;
  const items = Array.from<Value>(value.slice(0, MOST_ITEMS)).map((item) =>
    formatValue(item, kind === 'enums' ? 'enum' : 'any'),
  );
  if (value.length > MOST_ITEMS) items.push(`… ${value.length} in all`);
  return `[${items.join(', ')}]`;
}

function formatNumber(value: number, kind: ValueKind, nameOf?: ObjectNamer): string {
  if (kind === 'object' || isObjectKind(kind)) return nameOf?.(value) ?? `${kind} ${value}`;
  switch (kind) {
    case 'mode':
      return value === GL.POINTS ? 'POINTS' : enumName(value);
    case 'factor':
      return ['ZERO', 'ONE'][value] ?? enumName(value);
    case 'enum':
      return enumName(value);
    case 'mask': {
      const bits = MASK_BITS.filter((bit) => value & bit);
      const named = bits.reduce<number>((all, bit) => all | bit, 0);
      return value !== 0 && named === value ? bits.map(enumName).join(' | ') : String(value);
    }
    default:
      return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(6)));
  }
}
