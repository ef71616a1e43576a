import { childrenOf, textOf, type Part, type Phrase } from './syntax.ts';

/** Outermost first. */
function phrasesIn(part: Part): Phrase[] {
  if (typeof part === 'string') return [];
  const inner = childrenOf(part).flatMap(phrasesIn);
  return 'parts' in part ? [part, ...inner] : inner;
}

function replace(part: Part, old: Phrase, replacement: Phrase): Part {
  if (part === old) return replacement;
  if (typeof part === 'string') return part;
  const parts = childrenOf(part).map((child) => replace(child, old, replacement));
  return 'parts' in part ? { ...part, parts } : parts;
}

/** The outermost phrases of this sort within a part. */
function nearest(part: Part, sort: string): Phrase[] {
  if (typeof part === 'string') return [];
  return 'parts' in part && part.sort === sort ? [part] : childrenOf(part).flatMap((child) => nearest(child, sort));
}

function smallerThan(phrase: Phrase): Phrase[] {
  const inner = nearest(phrase.parts, phrase.sort);
  const unwrapped = phrase.sort === 'statement' && inner.length > 1 ? [{ ...phrase, parts: inner }] : [];
  const { length } = textOf(phrase);
  return [{ ...phrase, parts: [phrase.simplest] }, ...unwrapped, ...inner].filter((one) => textOf(one).length < length);
}

/**
 * Drops statements, and replaces phrases with zero or with one of their own operands, for as long as the code `fails`.
 * Wrappers stay around what they wrap, so the result is still defined. It may not compile, and then must not "fail".
 */
export async function shrink(code: Part, fails: (code: Part) => Promise<boolean>): Promise<Part> {
  // Statements go first, because each takes many expressions with it.
  for (const wholeStatements of [true, false]) {
    const candidates = () => phrasesIn(code).filter(({ sort }) => !wholeStatements || sort === 'statement');
    for (let before; before !== code;) {
      before = code;
      for (let i = 0, phrases = candidates(); i < phrases.length; i++) {
        for (const smaller of smallerThan(phrases[i])) {
          const attempt = replace(code, phrases[i], smaller);
          if (!(await fails(attempt))) continue;
          code = attempt;
          phrases = candidates();
          i--;
          break;
        }
      }
    }
  }
  return code;
}
