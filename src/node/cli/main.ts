#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { existsSync, readFileSync } from 'node:fs';
import { packagePath } from '../paths.ts';
import { registerCapture } from './capture.ts';
import { exitCodes } from './exit-codes.ts';
import { registerInfo } from './info.ts';
import { printNote } from './output.ts';
import { registerReplay } from './replay.ts';
import { registerServe } from './serve.ts';
import { registerVerify } from './verify.ts';
import { registerWhatIf } from './whatif.ts';

const examples = `
Examples:
  drawback capture http://localhost:5173 -o frame.drawback
  drawback frame.drawback [--port N] [--no-open]
  drawback whatif frame.drawback sort-front-to-back --json`;

/** A bare word that names no file is taken for a command, so that a mistyped one gets a suggestion. */
function startsWithCommand([first, second]: readonly string[]): boolean {
  if (!/^\w[\w-]*$/.test(first ?? '')) return false;
  return !existsSync(first) || (second !== undefined && !second.startsWith('-'));
}

/** `--json info FILE` means `info --json FILE`. */
function withCommandFirst(args: readonly string[]): readonly string[] {
  if (!args[0]?.startsWith('-')) return args;
  const names = createProgram([]).commands.map((command) => command.name());
  const at = args.findIndex((arg) => names.includes(arg));
  return at < 0 ? args : [args[at], ...args.toSpliced(at, 1)];
}

function createProgram(args: readonly string[]): Command {
  const manifest: { description: string; version: string } = JSON.parse(
    readFileSync(packagePath('package.json'), 'utf8'),
  );
  const program = new Command('drawback')
    .description(`${manifest.description}.`)
    .usage('[command] [file] [options]')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (text) => printNote(text.trimEnd()) })
    .addHelpText('after', examples)
    .showHelpAfterError('Add --help for usage.');
  registerServe(program, !startsWithCommand(args));
  for (const register of [registerCapture, registerInfo, registerReplay, registerVerify, registerWhatIf]) {
    register(program);
  }
  return program;
}

// A reader such as `head` may stop listening before the end.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
});

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = exitCodes.badInput;
  if (error instanceof CommanderError) return;
  printNote(`error: ${error instanceof Error ? error.message : String(error)}`);
  if (process.env.DRAWBACK_DEBUG && error instanceof Error) printNote(error.stack ?? '');
}

const args = withCommandFirst(process.argv.slice(2));
await createProgram(args).parseAsync(args, { from: 'user' }).catch(fail);
