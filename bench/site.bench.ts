import { statSync } from 'node:fs';
import { join } from 'node:path';
import { report, scale, scratchFolder, timedStoa } from './measure.ts';
import { gitIn, writeFiles } from './repository.ts';

const SECTIONS = ['Purpose', 'Exports and entry points', 'Control flow', 'State and data', 'Risks'];

function note(path: string, n: number): string {
  const sentence = (at: number): string =>
    `It reads the order, checks \`field${(n * 7 + at) % 5000}\` against the limit, and hands the total to step${n % 900}.`;
  const sections = SECTIONS.map(
    (title, at) => `## ${title}\n\n${sentence(at)} ${sentence(at + 9)}\n\n- ${sentence(at + 20)}\n`,
  );
  return `---\nsource_path: ${path}\n---\n# ${path}\n\n${sections.join('\n')}`;
}

/** Modules that import their neighbours, in folders of 50, each with a note that waits for review. */
function projectOf(count: number): string {
  const cwd = scratchFolder();
  for (let n = 0; n < count; n++) {
    const path = `src/part${Math.floor(n / 50)}/m${n}.ts`;
    writeFiles(cwd, {
      [path]: `${n % 50 ? `import './m${n - 1}.ts';\n` : ''}export const value${n} = ${n};\n`,
      [`Docs/learn/files/${path}_learn.md`]: note(path, n),
    });
  }
  gitIn(cwd, 'init', '-q');
  timedStoa(['learn', 'init', 'src/**'], { cwd });
  return cwd;
}

function firstPageKib(cwd: string): number {
  const loaded = ['index.html', 'site.css', 'search.js'];
  return loaded.reduce((bytes, name) => bytes + statSync(join(cwd, 'Docs/learn/.site', name)).size, 0) / 1024;
}

const [few, many] = [2500 * scale, 10_000 * scale];
const [small, large] = [projectOf(few), projectOf(many)];
let peakMb = 0;
const build = (cwd: string): number => {
  const run = timedStoa(['learn', 'site'], { cwd });
  peakMb = Math.max(peakMb, run.peakMb);
  return run.ms;
};
// A build takes many seconds, so one of each is steady enough.
const ms = { small: build(small), large: build(large) };
report(`time per note, at ${many} notes against ${few}`, ms.large / many / (ms.small / few), {
  atMost: 1.2,
  detail: `${(ms.large / 1000).toFixed(1)} s against ${(ms.small / 1000).toFixed(1)} s, peak ${peakMb.toFixed(0)} MB`,
});
report(`the first page with all that it loads, at ${many} notes`, firstPageKib(large), {
  unit: ' KiB',
  atMost: 100,
  detail: `${firstPageKib(small).toFixed(0)} KiB at ${few}`,
});
