// `stoa sessions` beside ccusage, on generated transcripts, and on real ones with `--transcripts FOLDER [--repository PATH]`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { option, scratchFolder, timed } from './measure.ts';
import { besideCcusage, GENERATED_MB, homeWith, reportTokens, writeTranscripts } from './transcripts.ts';

async function compare(title: string, args: string[], project: string, home: string): Promise<void> {
  console.log(title);
  const { json, peerTokens } = await besideCcusage(['sessions', ...args], project, home);
  reportTokens(JSON.parse(json).totals.tokens, peerTokens);
  rmSync(home, { recursive: true });
}

for (const [title, loopShare] of [
  ['in sessions of 20 MB', 0],
  ['all of it one session', 1],
] as const) {
  const [home, project] = [scratchFolder(), scratchFolder()];
  timed(['git', 'init', '-q'], { cwd: project });
  writeTranscripts(home, project, loopShare);
  await compare(`${GENERATED_MB} MB, ${title}`, [], project, home);
}

const real = option('transcripts');
if (real) {
  const project = option('repository') ?? scratchFolder();
  const home = homeWith(real, project);
  await compare('Real transcripts', ['--from', join(home, 'projects')], project, home);
}
