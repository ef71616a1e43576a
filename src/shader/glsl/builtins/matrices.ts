import type { Vector, VectorMath } from '../../vector-math.ts';
import { MATRICES, numericType } from '../types.ts';
import { overloads, type BuiltinFunction, type Formula } from './overloads.ts';

const V300 = { version: 300 } as const;

/** The square matrix left when a column and a row are taken out. */
function minor(matrix: Vector, column: number, row: number): Vector {
  const order = Math.sqrt(matrix.length);
  return matrix.filter((_, i) => Math.floor(i / order) !== column && i % order !== row);
}

/** Expands along the first column. The optimiser merges the many minors that repeat. */
function determinant(m: VectorMath, matrix: Vector): Vector {
  if (matrix.length === 1) return matrix;
  const terms = matrix
    .slice(0, Math.sqrt(matrix.length))
    .map((entry, row) => m.mul([entry], determinant(m, minor(matrix, 0, row))));
  return terms.reduce((sum, term, row) => (row % 2 === 0 ? m.add(sum, term) : m.sub(sum, term)));
}

const inverse: Formula = (m, matrix) => {
  const order = Math.sqrt(matrix.length);
  const adjugate = matrix.flatMap((_, i) => {
    const [column, row] = [Math.floor(i / order), i % order];
    const magnitude = determinant(m, minor(matrix, row, column));
    return (column + row) % 2 === 0 ? magnitude : m.unary('neg', magnitude);
  });
  return m.mul(adjugate, m.div(1, determinant(m, matrix)));
};

export const MATRIX_FUNCTIONS: readonly BuiltinFunction[] = MATRICES.flatMap(({ name, rows, columns }) => {
  const transpose: Formula = (_, x) => x.map((_entry, i) => x[(i % columns) * rows + Math.floor(i / columns)]);
  const anyShape = [
    overloads('matrixCompMult', `${name}: ${name} ${name}`, (m, x, y) => m.mul(x, y)),
    overloads('outerProduct', `${name}: vec${rows} vec${columns}`, (m, c, r) => m.matrixProduct(c, r, 1), V300),
    overloads('transpose', `${numericType('float', columns, rows).name}: ${name}`, transpose, V300),
  ];
  const square = [
    overloads('determinant', `float: ${name}`, determinant, V300),
    overloads('inverse', `${name}: ${name}`, inverse, V300),
  ];
  return (rows === columns ? [...anyShape, ...square] : anyShape).flat();
});
