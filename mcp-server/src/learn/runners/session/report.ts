import { stoaCommand } from '../../../platform/plugin-root.ts';
import { plural } from '../../../platform/text.ts';
import { type Inline, joined, prose } from '../../../view/inline.ts';
import { renderMarkdown } from '../../../view/markdown/render.ts';
import { CHECKLIST_FILE, ROOT_FOLDER } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { listRuns } from '../../queue/store/locate.ts';
import { describeCounts, type Status } from '../../queue/work/status.ts';

const SHOWN_PROBLEMS = 10;

export type Ending = 'complete' | 'submitted' | 'blocked' | 'cancelled';

/** With no arguments the command takes the run last locked, so beside others a run must be named. */
function commandsFor({ project, id, config }: Run): { again: Inline; tick: Inline } {
  const isAlone = listRuns(project).length === 1;
  const to = config.targetLanguage ? ` --to ${config.targetLanguage}` : '';
  return {
    again: { code: `/learn-cron-builder${isAlone ? '' : ` ${config.mode}${to}`}` },
    tick: { code: stoaCommand(`learn tick${isAlone ? '' : ` --run ${id}`}`) },
  };
}

/** One entry for each paragraph. */
async function adviceFor(run: Run, ending: Ending): Promise<Inline[]> {
  const record = ['The record is ', { code: `${run.root}/${CHECKLIST_FILE}` }, '. '];
  const { again, tick } = commandsFor(run);
  if (ending === 'submitted') return [[record, "This run is nested, so its parent's master accepts the work."]];
  if (ending === 'blocked')
    return [[record, prose('Accepted work is kept. `/stoa:continue` goes on once this is mended.')]];
  if (ending === 'cancelled')
    return [[record, 'Accepted work is kept. ', again, ' with no scope, or ', tick, ', goes on with it.']];
  const mode = await modeOf(run);
  const outputs = mode.outputRoots?.(run) ?? [];
  const glob = mode.outputGlob?.(run);
  const firstNote = mode.planFolder?.(ROOT_FOLDER, run);
  const folders = (paths: string[]): Inline =>
    joined(
      paths.map((path) => ({ code: `${path}/` })),
      ' and ',
    );
  const result = firstNote
    ? [
        'Start reading at ',
        { code: firstNote },
        ', or browse the notes with ',
        { code: stoaCommand('learn site') },
        '.',
      ]
    : ['The results are in ', glob ? { code: glob } : folders(outputs), '.'];
  const toCommit = [run.base, ...outputs.filter((path) => !path.startsWith(`${run.base}/`))];
  return [
    result,
    [
      'Commit ',
      folders(toCommit),
      outputs.length === 0 && glob ? ' and those pages' : '',
      '. After the sources change, ',
      again,
      ' with no scope redoes only what changed.',
    ],
  ];
}

export async function renderReport(run: Run, status: Status, ending: Ending, cause?: string): Promise<string> {
  const { mode, files, folders, problems, problemCount } = status;
  const all = [plural(files.accepted, 'file'), ...(folders.accepted > 0 ? [plural(folders.accepted, 'folder')] : [])];
  const counts =
    ending === 'complete'
      ? `${all.join(' and ')} accepted. No file in the scope was missed.`
      : `${describeCounts(status)}.`;
  const listed = problems.slice(0, SHOWN_PROBLEMS).map(({ message }) => prose(message));
  const more = problemCount - listed.length;
  return renderMarkdown([
    { title: `Learn (${mode}${run.config.lockedWith ? `, ${run.config.targetLanguage}` : ''}): ${ending}`, level: 2 },
    { paragraph: cause && prose(cause) },
    { paragraph: counts },
    ...(status.summary ?? []).map((paragraph) => ({ paragraph: prose(paragraph) })),
    { list: [...listed, more > 0 && [`${more} more: see `, { code: stoaCommand('learn status') }, '.']] },
    ...(await adviceFor(run, ending)).map((paragraph) => ({ paragraph })),
  ]);
}
