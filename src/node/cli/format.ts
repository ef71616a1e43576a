import { printable } from './output.ts';

/** Numbers are right-aligned with their digits grouped. So is a `Figure`, which is a number already put in words. */
type Cell = string | number | Figure;

interface Figure {
  readonly figure: string;
}

export const figure = (text: string): Figure => ({ figure: text });

export const count = (value: number) => value.toLocaleString('en-US');

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export function byteSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** Never rounds a real difference to zero. */
export function percent(value: number): string {
  return value > 0 && value < 0.01 ? '<0.01%' : `${value.toFixed(2)}%`;
}

function textOf(cell: Cell): string {
  if (typeof cell === 'string') return printable(cell);
  return typeof cell === 'number' ? count(cell) : cell.figure;
}

export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const texts = [headings, ...rows].map((row) => row.map(textOf));
  const widths = headings.map((_, column) => texts.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (text: string, column: number) =>
    typeof rows[0]?.[column] === 'string' ? text.padEnd(widths[column]) : text.padStart(widths[column]);
  return texts.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

export const counterTitles = {
  commands: 'Calls',
  commandBytes: 'Bytes of calls',
  draws: 'Draws',
  vertices: 'Vertices',
  triangles: 'Triangles',
  trianglesCulled: 'Triangles culled',
  fragments: 'Fragments',
  fragmentsShaded: 'Fragments shaded',
  samplesPassed: 'Samples passed',
};
