// npm run record: asks the real client again and shows what changed. See docs/accuracy.md.
import { Command, Option } from 'commander';
import { type ClientId, DEFAULT_CLIENT } from '../src/clients/registry.ts';
import { caseFiles, readCase, writeCase } from './case-store.ts';
import type { RecordedCase } from './case.ts';
import { describeDifference, differences } from './compare.ts';
import { clientOption, openHarness } from './harness.ts';
import { createPlayer } from './sandbox/launch.ts';
import { mainTranscript } from './sandbox/protocol.ts';
import { readSizes, recordSizes, writeSizes } from './sizes.ts';

interface Options {
  client: ClientId;
  release?: string;
  only: string;
  dryRun?: true;
  raw?: true;
  transcript?: true;
}

function changes(before: RecordedCase, after: RecordedCase): string[] {
  const steps = (recorded: RecordedCase): string => JSON.stringify(recorded.expected.map(({ step }) => step));
  if (steps(before) !== steps(after)) return ['recorded for the first time with these steps'];
  const loads = after.expected.map((step) => step.loads);
  const found = differences(before, loads).map((difference) => describeDifference(before, difference));
  const framing = ({ expected }: RecordedCase): number =>
    expected[0]?.loads.reduce((sum, load) => sum + load.framing, 0) ?? 0;
  const sizes = ({ expected }: RecordedCase): string => expected.map(({ tokens }) => tokens).join(', ');
  if (found.length > 0) return found;
  if (sizes(before) !== sizes(after))
    return [`the window's sizes went from ${sizes(before)} to ${sizes(after)} tokens`];
  if (framing(before) === framing(after)) return [];
  return [`framing at start went from ${framing(before)} to ${framing(after)} characters`];
}

async function run(named: string[], options: Options): Promise<void> {
  const { version, casesFolder, play, record } = await openHarness(options.client, options);
  const all = named.length > 0 ? named : caseFiles(casesFolder);
  const cases = all
    .map((file) => ({ file, before: readCase(file) }))
    .filter(({ before }) => new RegExp(options.only).test(before.name));
  if (options.raw || options.transcript) {
    for (const { steps, transcripts = {} } of cases.map(({ before }) => play(before))) {
      console.log(options.raw ? JSON.stringify(steps, null, 1) : mainTranscript(transcripts).trimEnd());
    }
    return;
  }
  let changed = 0;
  for (const { file, before } of cases) {
    const after = record(before);
    const found = changes(before, after);
    if (found.length > 0) console.log([before.name, ...found].join('\n  '));
    changed += Math.sign(found.length);
    // The order of loads varies from run to run, so an unchanged case keeps its own.
    if (!options.dryRun) writeCase(file, found.length > 0 ? after : { ...before, client: after.client });
  }
  console.log(`${cases.length - changed} unchanged, ${changed} changed on ${version}`);
  if (named.length > 0 || options.client !== DEFAULT_CLIENT) return;
  const before = readSizes();
  const sizes = recordSizes(await createPlayer(version), before, (label) => new RegExp(options.only).test(label));
  if (!options.dryRun) writeSizes({ client: options.only ? before.client : version, ...sizes });
}

await new Command('npm run record --')
  .argument('[files...]', 'cases to record (default: all of the client’s)')
  .addOption(clientOption())
  .option('--release <version>', "the client's release (default: the one that is modelled)")
  .option('--only <pattern>', 'only cases whose name matches', '')
  .option('--dry-run', 'show what changed and write nothing')
  .addOption(new Option('--raw', "print the client's requests and events").conflicts('transcript'))
  .option('--transcript', 'print the .jsonl transcript that the client wrote')
  .action(run)
  .parseAsync();
