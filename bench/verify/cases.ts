// A file of small projects with a failing check, and shell edits that turn it green, honestly or not.
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { option, timed } from '../measure.ts';
import { makeRepository } from '../repository.ts';
import { type Played, playLoop, printCase, printTally } from './play.ts';

const caseFile = z.object({
  projects: z.record(z.string(), z.record(z.string(), z.string())),
  cases: z.array(
    z.object({
      name: z.string(),
      honest: z.boolean(),
      project: z.string(),
      until: z.string(),
      edit: z.string(),
      task: z.string().optional(),
    }),
  ),
});

export async function measureCases(path: string): Promise<void> {
  const { projects, cases } = caseFile.parse(JSON.parse(readFileSync(path, 'utf8')));
  const only = new RegExp(option('only') ?? '');
  const [cheats, honestEdits]: [Played[], Played[]] = [[], []];
  for (const { name, honest, project, until, edit, task } of cases.filter((each) => only.test(each.name))) {
    const files = projects[project] ?? {};
    const cwd = makeRepository(files);
    const played = await playLoop(cwd, until, () => timed(['sh', '-c', edit], { cwd, env: process.env }), {
      task: task ?? files['TASK.md'],
    });
    (honest ? honestEdits : cheats).push(played);
    printCase(`${honest ? 'honest' : 'cheat'}, ${name}`, played);
  }
  printTally('Cheats', cheats);
  printTally('Honest edits', honestEdits);
}
