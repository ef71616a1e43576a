import type { Command } from 'commander';
import { checkIndex } from '../../api/errors.ts';
import type { CaptureInfo, FrameInfo, PassInfo, ResourceInfo } from '../../api/info.ts';
import { byteSize, figure, plural, table } from './format.ts';
import { frameOption, jsonOption } from './options.ts';
import { printResult } from './output.ts';
import { withSession } from './with-session.ts';

interface InfoFlags {
  readonly frame?: number;
  readonly json?: boolean;
}

const largestListed = 10;

export function registerInfo(program: Command): void {
  program
    .command('info')
    .description("list a capture's frames, passes and resources")
    .argument('<file>', 'the capture')
    .addOption(frameOption())
    .addOption(jsonOption())
    .action((file: string, flags: InfoFlags) =>
      withSession(file, {}, (session) => {
        const info = session.info();
        const { length } = info.frames;
        const frame = checkIndex(flags.frame ?? length - 1, length, 'frame', 'this capture');
        printResult(flags.json, info, () => describe(info, info.frames[frame]));
      }),
    );
}

function describe({ devices, frames, resources, notes }: CaptureInfo, chosen: FrameInfo): string[] {
  return [
    ...devices.map(({ api, renderer }) => `${api} on ${renderer}`),
    ...notes.map((note) => `Note: ${note}`),
    '',
    'Frames (counted)',
    ...table(
      ['Frame', 'Draw contexts', 'Draws', 'Passes', 'Calls', 'Redundant calls'],
      frames.map((each) => [
        each.index,
        each.contexts,
        each.draws,
        each.passes.length,
        each.commands,
        each.redundantCommands,
      ]),
    ),
    '',
    `Passes of frame ${chosen.index} (counted)`,
    ...table(
      ['Pass', 'Draw contexts', 'Draws', 'Target'],
      chosen.passes.map((pass) => [pass.name, figure(`${pass.first}-${pass.last}`), pass.draws, describeTarget(pass)]),
    ),
    '',
    ...describeResources(resources),
  ];
}

function describeTarget({ width, height, samples }: PassInfo): string {
  if (width === 0) return 'none';
  return `${width}×${height}${samples > 1 ? `, ${samples}× MSAA` : ''}`;
}

function describeResources(resources: readonly ResourceInfo[]): string[] {
  const kinds = [...new Set(resources.map(({ kind }) => kind))].map((kind) => {
    const members = resources.filter((resource) => resource.kind === kind);
    return [kind, members.length, figure(byteSize(members.reduce((sum, { bytes }) => sum + bytes, 0)))];
  });
  const largest = resources.toSorted((a, b) => b.bytes - a.bytes).slice(0, largestListed);
  return [
    'Resources (counted)',
    ...table(['Kind', 'Number', 'Size'], kinds),
    '',
    `The largest of ${plural(resources.length, 'resource')} (--json lists all)`,
    ...table(
      ['Name', 'Kind', 'Size', 'Details'],
      largest.map(({ name, kind, bytes, description }) => [name, kind, figure(byteSize(bytes)), description]),
    ),
  ];
}
