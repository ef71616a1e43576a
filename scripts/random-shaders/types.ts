import { commaList, glsl, type Part } from './syntax.ts';

export type Base = 'float' | 'int' | 'uint' | 'bool';

export type Type = { readonly name: string } & (
  | { readonly kind: 'vector'; readonly base: Base; readonly size: number }
  | { readonly kind: 'matrix'; readonly columns: number; readonly size: number }
  | { readonly kind: 'array'; readonly element: Type; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: readonly Type[] }
);

/** A vector of size 1 is a scalar. */
export function vector(base: Base, size = 1): Type {
  return { kind: 'vector', base, size, name: size === 1 ? base : `${base === 'float' ? '' : base[0]}vec${size}` };
}

export function matrix(columns: number, rows: number): Type {
  return { kind: 'matrix', columns, size: rows, name: `mat${columns}x${rows}` };
}

export function array(element: Type, length: number): Type {
  return { kind: 'array', element, length, name: `${element.name}[${length}]` };
}

export const FLOAT = vector('float');
export const INT = vector('int');
export const UINT = vector('uint');
export const BOOL = vector('bool');

/** The types of the fields, elements, columns or components. A scalar has none. */
export function membersOf(type: Type): readonly Type[] {
  if (type.kind === 'struct') return type.fields;
  if (type.kind === 'array') return Array<Type>(type.length).fill(type.element);
  if (type.kind === 'matrix') return Array<Type>(type.columns).fill(vector('float', type.size));
  return type.size === 1 ? [] : Array<Type>(type.size).fill(vector(type.base));
}

export function construct(type: Type, member: (type: Type) => Part): Part {
  return glsl`${type.name}(${commaList(membersOf(type).map(member))})`;
}

export function zeroOf(type: Type): Part {
  return 'size' in type ? `${type.name}(0)` : construct(type, zeroOf);
}

/** Whether members and swizzles lead from `type` to `wanted`. A swizzle that is written repeats no component. */
export function reaches(type: Type, wanted: Type, written: boolean): boolean {
  if (type.name === wanted.name) return true;
  if (type.kind !== 'vector') return membersOf(type).some((member) => reaches(member, wanted, written));
  return wanted.kind === 'vector' && wanted.base === type.base && type.size > (written ? wanted.size - 1 : 1);
}

export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly access: 'read' | 'local' | 'global';
}

export interface Callable {
  readonly name: string;
  readonly result: Type | undefined;
  readonly parameters: readonly { readonly type: Type; readonly direction: 'in' | 'out' | 'inout' }[];
  /** It changes nothing outside itself, so it may be called wherever the order of evaluation is open. */
  readonly pure: boolean;
}

export interface Scope {
  readonly variables: readonly Variable[];
  readonly functions: readonly Callable[];
}
