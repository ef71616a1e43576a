/** A piece of GLSL. Any phrase may stand in for another of its `sort`, which is what the shrinker relies on. */
export interface Phrase {
  readonly sort: string;
  /** The simplest text of this sort. */
  readonly simplest: string;
  readonly parts: readonly Part[];
}

export type Part = string | Phrase | readonly Part[];

/** A template literal that keeps its phrases whole. */
export function glsl(texts: TemplateStringsArray, ...parts: Part[]): Part[] {
  return texts.flatMap((text, i) => (i < parts.length ? [text, parts[i]] : [text]));
}

export function commaList(parts: readonly Part[]): Part[] {
  return parts.flatMap((part, i) => (i === 0 ? [part] : [', ', part]));
}

/** A statement or declaration, which the shrinker may drop. */
export function statement(parts: Part): Phrase {
  return { sort: 'statement', simplest: '', parts: [parts, '\n'] };
}

export function childrenOf(part: Exclude<Part, string>): readonly Part[] {
  return 'parts' in part ? part.parts : part;
}

export function textOf(part: Part): string {
  return typeof part === 'string' ? part : childrenOf(part).map(textOf).join('');
}

/** Indents each line by the braces that are open. */
export function indented(text: string): string {
  let depth = 0;
  const lines = text.split('\n').map((line) => line.trim());
  return lines
    .filter(Boolean)
    .map((line) => {
      if (line.startsWith('}')) depth--;
      const result = '  '.repeat(depth) + line;
      if (line.endsWith('{')) depth++;
      return result;
    })
    .join('\n');
}
