import type { Command } from 'commander';
import { serveViewer } from '../server.ts';
import { jsonOption, wholeNumber } from './options.ts';
import { printNote, printResult } from './output.ts';
import { withSession } from './with-session.ts';

interface ServeFlags {
  readonly port?: number;
  readonly open: boolean;
  readonly json?: boolean;
}

export function registerServe(program: Command, isDefault: boolean): void {
  program
    .command('serve', { isDefault })
    .description('show the viewer in your browser (the default command)')
    .argument('[file]', 'a capture to open')
    .option('--port <N>', 'the port, or 0 for any (default: the first free one from 7420)', wholeNumber(0, 65535))
    .option('--no-open', 'only print the address')
    .addOption(jsonOption())
    .action(serve);
}

async function serve(file: string | undefined, flags: ServeFlags): Promise<void> {
  // A bad file is refused here, where a script can tell, and not only in the tab.
  if (file !== undefined) await withSession(file, {}, () => {});
  const { url } = await serveViewer({ file, port: flags.port });
  printResult(flags.json, { url }, () => [url]);
  printNote('Serving the viewer to this machine only. Press Ctrl+C to stop.');
  if (!flags.open) return;
  const { default: open } = await import('open');
  await open(url).catch(() => printNote('No browser could be started. Open the address yourself.'));
}
