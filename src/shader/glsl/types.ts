import type { ScalarType } from '../ir.ts';
import type { SamplerInfo } from '../program.ts';
import type { Version } from './dialect.ts';
import { fail, LIMITS } from './fault.ts';

interface TypeBase {
  readonly name: string;
  /** Scalars in a value of this type, where a sampler is one int: its index in the program. */
  readonly size: number;
  /** How many of those are samplers. */
  readonly samplers: number;
}

export interface NumericType extends TypeBase {
  readonly kind: 'numeric';
  readonly scalar: ScalarType;
  readonly rows: number;
  readonly columns: number;
}

export interface SamplerType extends TypeBase {
  readonly kind: 'sampler';
  readonly texture: Omit<SamplerInfo, 'name'>;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** Only on the members of a uniform block. */
  readonly rowMajor?: boolean;
}

export interface StructType extends TypeBase {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
  readonly depth: number;
}

export interface ArrayType extends TypeBase {
  readonly kind: 'array';
  readonly element: Type;
  /** 0 until an initialiser or a constructor's arguments give it. */
  readonly length: number;
}

export interface VoidType extends TypeBase {
  readonly kind: 'void';
}

export type Type = NumericType | SamplerType | StructType | ArrayType | VoidType;

const PREFIXES = { float: '', int: 'i', uint: 'u', bool: 'b' } as const;

function numeric(scalar: ScalarType, rows: number, columns: number): NumericType {
  const matrixName = rows === columns ? `mat${rows}` : `mat${columns}x${rows}`;
  const name = columns > 1 ? matrixName : rows > 1 ? `${PREFIXES[scalar]}vec${rows}` : scalar;
  return { kind: 'numeric', name, size: rows * columns, samplers: 0, scalar, rows, columns };
}

const vectorsOf = (scalar: ScalarType) => [1, 2, 3, 4].map((rows) => numeric(scalar, rows, 1));
const VECTORS = { float: vectorsOf('float'), int: vectorsOf('int'), uint: vectorsOf('uint'), bool: vectorsOf('bool') };

export const MATRICES = [2, 3, 4].flatMap((columns) => [2, 3, 4].map((rows) => numeric('float', rows, columns)));

/** There is one object for each numeric type, so they compare by identity. */
export function numericType(scalar: ScalarType, rows = 1, columns = 1): NumericType {
  return columns > 1 ? MATRICES[(columns - 2) * 3 + rows - 2] : VECTORS[scalar][rows - 1];
}

export const VOID: VoidType = { kind: 'void', name: 'void', size: 0, samplers: 0 };
export const FLOAT = numericType('float');
export const INT = numericType('int');
export const UINT = numericType('uint');
export const BOOL = numericType('bool');

function sampler(name: string, texture: SamplerType['texture']): SamplerType {
  return { kind: 'sampler', name, size: 1, samplers: 1, texture };
}

const SAMPLER_SUFFIXES = [
  ['2d', '2D'],
  ['cube', 'Cube'],
  ['array', '2DArray'],
  ['3d', '3D'],
] as const;

export const SAMPLERS = SAMPLER_SUFFIXES.flatMap(([kind, suffix]) => [
  ...(['float', 'int', 'uint'] as const).map((type) =>
    sampler(`${PREFIXES[type]}sampler${suffix}`, { kind, type, shadow: false }),
  ),
  ...(kind === '3d' ? [] : [sampler(`sampler${suffix}Shadow`, { kind, type: 'float', shadow: true })]),
]);

const ALL_TYPES = new Map<string, Type>([
  ...[VOID, ...Object.values(VECTORS).flat(), ...MATRICES, ...SAMPLERS].map((type) => [type.name, type] as const),
  ...MATRICES.map((type) => [`mat${type.columns}x${type.rows}`, type] as const),
]);
const IN_VERSION_100 = /^(void|float|int|bool|[ib]?vec\d|mat\d|sampler2D|samplerCube)$/;

export const TYPE_KEYWORDS: Record<Version, ReadonlyMap<string, Type>> = {
  100: new Map([...ALL_TYPES].filter(([name]) => IN_VERSION_100.test(name))),
  300: ALL_TYPES,
};

function checkSize(size: number, line: number): number {
  return size <= LIMITS.scalars ? size : fail(line, `this type is too large: over ${LIMITS.scalars} scalars`);
}

export function arrayType(element: Type, length: number, line: number): ArrayType {
  if (element.kind === 'array') fail(line, 'GLSL ES has no arrays of arrays');
  if (element.kind === 'void') fail(line, 'an array cannot be of void');
  const size = checkSize(element.size * length, line);
  const name = `${element.name}[${length || ''}]`;
  return { kind: 'array', name, size, samplers: element.samplers * length, element, length };
}

export function structType(name: string, fields: readonly Field[], line: number): StructType {
  let [size, samplers, depth] = [0, 0, 1];
  for (const { type } of fields) {
    const inner = elementOf(type);
    size += type.size;
    samplers += type.samplers;
    if (inner.kind === 'struct') depth = Math.max(depth, inner.depth + 1);
  }
  if (fields.length > LIMITS.members) fail(line, `'${name}' has too many members`);
  if (depth > LIMITS.structNesting) fail(line, 'structs are nested too deeply');
  return { kind: 'struct', name, size: checkSize(size, line), samplers, fields, depth };
}

/** The element of an array, or any other type itself. */
export function elementOf(type: Type): Type {
  return type.kind === 'array' ? type.element : type;
}

/** What a subscript gives, and how many of them there are. */
export function subscriptOf(type: Type): { element: Type; length: number } | undefined {
  if (type.kind === 'array') return type;
  if (type.kind !== 'numeric' || type.size === 1) return undefined;
  if (type.columns > 1) return { element: numericType('float', type.rows), length: type.columns };
  return { element: numericType(type.scalar), length: type.rows };
}

export function sameType(a: Type, b: Type): boolean {
  return a === b || (a.kind === 'array' && b.kind === 'array' && a.length === b.length && a.element === b.element);
}

/** Whether two stages' declarations agree. Each has its own struct objects, so these compare by their members. */
export function matchAcrossStages(a: Type, b: Type): boolean {
  if (a.kind === 'array' && b.kind === 'array') return a.length === b.length && matchAcrossStages(a.element, b.element);
  if (a.kind !== 'struct' || b.kind !== 'struct') return a === b;
  return (
    a.fields.length === b.fields.length &&
    a.fields.every(({ name, type }, i) => name === b.fields[i].name && matchAcrossStages(type, b.fields[i].type))
  );
}

export function containsArray(type: Type): boolean {
  return type.kind === 'array' || (type.kind === 'struct' && type.fields.some((field) => containsArray(field.type)));
}

export function isInteger(type: Type): type is NumericType {
  return type.kind === 'numeric' && (type.scalar === 'int' || type.scalar === 'uint');
}

/** The name of one scalar of a numeric variable: `a`, `v.y` or `m[2].x`. */
export function componentName(name: string, { rows, columns }: NumericType, component: number): string {
  if (rows === 1) return name;
  const letter = 'xyzw'[component % rows];
  return columns > 1 ? `${name}[${Math.floor(component / rows)}].${letter}` : `${name}.${letter}`;
}

/** Visits the numeric values and samplers that make up a value, in order, with names such as `lights[1].color`. */
export function forEachLeaf(type: Type, name: string, visit: (leaf: NumericType | SamplerType, name: string) => void) {
  if (type.kind === 'struct') for (const field of type.fields) forEachLeaf(field.type, `${name}.${field.name}`, visit);
  else if (type.kind === 'array')
    for (let i = 0; i < type.length; i++) forEachLeaf(type.element, `${name}[${i}]`, visit);
  else if (type.kind !== 'void') visit(type, name);
}

export function scalarTypesOf(type: Type): ScalarType[] {
  const scalars: ScalarType[] = [];
  forEachLeaf(type, '', (leaf) => {
    for (let i = 0; i < leaf.size; i++) scalars.push(leaf.kind === 'numeric' ? leaf.scalar : 'int');
  });
  return scalars;
}
