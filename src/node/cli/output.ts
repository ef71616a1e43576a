// Every line that a command prints passes through here, because names and messages may come from a capture.

// Control codes, line separators, and the marks that reverse the direction of text.
const unprintable = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Spells out whatever a terminal would obey rather than show. The spelling is also valid in a JSON string. */
export function printable(text: string): string {
  return text.replace(unprintable, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  stream.write(`${lines.map(printable).join('\n')}\n`);
}

export function printResult(asJson: boolean | undefined, result: object, describe: () => readonly string[]): void {
  printLines(process.stdout, asJson ? JSON.stringify(result, undefined, 2).split('\n') : describe());
}

/** Progress, warnings and errors. */
export function printNote(text: string): void {
  printLines(process.stderr, text.split('\n'));
}
