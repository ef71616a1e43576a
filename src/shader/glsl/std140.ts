/** The std140 layout (OpenGL ES 3.0, section 2.12.6.4), in 4-byte words. */
import type { BlockInfo, BlockMemberInfo } from '../program.ts';
import type { UniformBlock } from './tree.ts';
import { elementOf, type ArrayType, type NumericType, type StructType, type Type } from './types.ts';

/** The alignment of arrays, structs and the vectors of a matrix. */
export const VEC4_WORDS = 4;

const alignUp = (words: number, alignment: number) => Math.ceil(words / alignment) * alignment;

function alignmentOf(type: Type): number {
  return type.kind === 'numeric' && type.size <= 2 ? type.size : VEC4_WORDS;
}

function wordsOf(type: Type, rowMajor: boolean): number {
  if (type.kind === 'array') return strideOf(type, rowMajor) * type.length;
  if (type.kind === 'struct') return layOutStruct(type, rowMajor).words;
  if (type.kind !== 'numeric' || type.columns === 1) return type.size;
  return VEC4_WORDS * (rowMajor ? type.rows : type.columns);
}

export function strideOf(type: ArrayType, rowMajor: boolean): number {
  return alignUp(wordsOf(type.element, rowMajor), VEC4_WORDS);
}

export function layOutStruct(type: StructType, rowMajor: boolean): { offsets: number[]; words: number } {
  let end = 0;
  const offsets = type.fields.map((field) => {
    const offset = alignUp(end, alignmentOf(field.type));
    end = offset + wordsOf(field.type, field.rowMajor ?? rowMajor);
    return offset;
  });
  return { offsets, words: alignUp(end, VEC4_WORDS) };
}

export function componentOffset({ rows, columns }: NumericType, component: number, rowMajor: boolean): number {
  const [column, row] = [Math.floor(component / rows), component % rows];
  return rowMajor && columns > 1 ? row * VEC4_WORDS + column : column * VEC4_WORDS + row;
}

/** One entry for a block, or one for each element of an array of blocks. */
export function describeBlock(block: UniformBlock): BlockInfo[] {
  const members: BlockMemberInfo[] = [];
  const addFields = (struct: StructType, prefix: string, start: number, rowMajor: boolean): void => {
    const { offsets } = layOutStruct(struct, rowMajor);
    struct.fields.forEach((field, i) => {
      add(field.type, prefix + field.name, start + offsets[i], field.rowMajor ?? rowMajor);
    });
  };
  const add = (type: Type, name: string, word: number, rowMajor: boolean): void => {
    const element = elementOf(type);
    const stride = type.kind === 'array' ? strideOf(type, rowMajor) : 0;
    const arrayLength = type.kind === 'array' ? type.length : undefined;
    if (element.kind === 'struct') {
      for (let i = 0; i < (arrayLength ?? 1); i++) {
        addFields(element, arrayLength ? `${name}[${i}].` : `${name}.`, word + i * stride, rowMajor);
      }
    } else if (element.kind === 'numeric') {
      const { scalar, rows, columns } = element;
      const strides = { arrayStride: 4 * stride, matrixStride: columns > 1 ? 4 * VEC4_WORDS : 0 };
      const shape = { type: scalar, rows, columns, arrayLength };
      members.push({ name, ...shape, offset: 4 * word, ...strides, rowMajor: rowMajor && columns > 1 });
    }
  };
  addFields(block.type, block.named ? `${block.name}.` : '', 0, false);

  const byteLength = 4 * layOutStruct(block.type, false).words;
  return Array.from({ length: block.arrayLength ?? 1 }, (_, i) => {
    return { name: block.arrayLength ? `${block.name}[${i}]` : block.name, byteLength, members };
  });
}
