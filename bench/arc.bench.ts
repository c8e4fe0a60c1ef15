// The arc audit beside ccusage, and the git processes that a long range starts. With `--transcripts FOLDER`, it
// also looks for a short loop among real transcripts.
import { readdirSync, rmSync } from 'node:fs';
import { PER_REPLY, Recording, transcriptPath } from '../test/arc/recorded.ts';
import { benchEnv, option, report, scale, scratchFolder, stoaCommandLine, timed } from './measure.ts';
import { besideCcusage, GENERATED_MB, homeWith, reportTokens, source, writeTranscripts } from './transcripts.ts';

async function generated(title: string, loopShare: number): Promise<void> {
  const [home, project] = [scratchFolder(), scratchFolder()];
  timed(['git', 'init', '-q'], { cwd: project });
  writeTranscripts(home, project, loopShare);
  console.log(`${GENERATED_MB} MB, ${title}`);
  const { json, peerTokens } = await besideCcusage(['arc'], project, home);
  // The one message outside the loop is the call that created it.
  if (loopShare === 1) reportTokens(JSON.parse(json).totals.tokens.total + PER_REPLY, peerTokens);
  rmSync(home, { recursive: true });
}

async function amongReal(folder: string): Promise<void> {
  const project = scratchFolder();
  const home = homeWith(folder, project);
  const loop = new Recording(transcriptPath(home, project), project).schedule('0a1b2c3d');
  for (let firing = 0; firing < 100; firing++) loop.fire().wrote('a.ts', source(firing, 20)).end();
  console.log('Real transcripts, and a loop of 100 iterations');
  await besideCcusage(['arc'], project, home);
  rmSync(home, { recursive: true });
}

function gitProcesses(commits: number): number {
  const [project, traces] = [scratchFolder(), scratchFolder()];
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const stream = Array.from(
    { length: commits },
    (_, index) =>
      `commit refs/heads/main\ncommitter Loop <loop@example.com> ${1_767_225_600 + index * 600} +0000\n${data(`pass-${index}`)}M 644 inline src/module-${index % 50}.ts\n${data(source(index, 40))}`,
  );
  timed(['git', 'init', '-q', '-b', 'main'], { cwd: project });
  timed(['git', 'fast-import', '--quiet'], { cwd: project, input: stream.join('') });
  timed(stoaCommandLine('arc', '--range', 'HEAD'), { cwd: project, env: { ...benchEnv, GIT_TRACE2: traces } });
  return readdirSync(traces).length;
}

await generated('a tenth of it one loop', 0.1);
await generated('all of it one loop', 1);
const real = option('transcripts');
if (real) await amongReal(real);
const [few, many] = [gitProcesses(10), gitProcesses(1000 * scale)];
report(`git processes for ${1000 * scale} commits`, many, { unit: '', atMost: few, detail: `${few} for 10` });
