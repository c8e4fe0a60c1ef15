import { type Project, worktreesOf } from '../platform/project.ts';
import { describeBroken, describeWorkflow, takeInventory } from './inventory.ts';
import { readableWorkflows, readWorkflows, saveWorkflow, type Workflow, withWorkflowsLocked } from './record.ts';

const MAX_ANNOUNCED = 5;

export function fullBriefing({ step }: Workflow): string {
  return [step.briefing, step.background].filter(Boolean).join('\n\n');
}

/** What a session that starts, or was just compacted, must be told. */
export function announceUnfinished(
  project: Project,
  session: string | undefined,
  compacted: boolean,
): { forUser?: string; forAgent?: string } {
  const { unfinished, broken } = takeInventory(project);
  const workflows = unfinished.filter(({ state }) => state).map(({ workflow }) => workflow);
  const own = workflows.filter(({ owner }) => owner === session);
  const listed = compacted ? workflows.filter((each) => !own.includes(each)) : workflows;
  const lines = [
    ...listed.slice(0, MAX_ANNOUNCED).map((each) => `stoa: unfinished ${describeWorkflow(each)}.`),
    ...(listed.length > MAX_ANNOUNCED ? [`stoa: and ${listed.length - MAX_ANNOUNCED} more.`] : []),
    ...broken.slice(0, MAX_ANNOUNCED).map((state) => `stoa: ${describeBroken(state)}`),
  ];
  const news = lines.length > 0 ? [...lines, '/stoa:continue takes it up in this session; /stoa:cancel ends it.'] : [];
  const restored = own.map((each) =>
    each.paused === null ? fullBriefing(each) : `Paused until the user wants it to go on:\n${fullBriefing(each)}`,
  );
  const caution =
    listed.length > own.length ? ['Another session may still be at it. Take it up only if the user asks.'] : [];
  const goingOn = compacted ? own.map((each) => `stoa: restored ${describeWorkflow(each)}.`) : [];
  return {
    forUser: [...goingOn, ...news].join('\n') || undefined,
    forAgent: [...restored, ...news, ...caution].join('\n') || undefined,
  };
}

/** Pauses the session's workflows, so that a question after Esc is not dragged into one. Returns the reminder. */
export async function pauseForPrompt(project: Project, session: string): Promise<string | undefined> {
  const owned = (): Workflow[] =>
    takeInventory(project).unfinished.flatMap(({ workflow, state }) =>
      state && workflow.owner === session ? workflow : [],
    );
  if (!readWorkflows(project).some(({ owner, outcome }) => owner === session && !outcome)) return undefined;
  const paused = await withWorkflowsLocked(project, () => {
    const workflows = owned();
    for (const each of workflows) saveWorkflow(project, { ...each, paused: each.paused ?? 'the user typed a prompt' });
    return workflows;
  });
  if (paused.length === 0) return undefined;
  return `stoa: ${paused.map(describeWorkflow).join(' and ')} is paused for this prompt; if the user wants it to go on, calling any of its tools or resumeWorkflow resumes it.`;
}

/** Work that a session started in this project left unfinished in a worktree that it had entered. */
export function announceInWorktrees(home: Project, session: string | undefined): string[] {
  return worktreesOf(home)
    .slice(1)
    .flatMap((tree) =>
      readableWorkflows(tree)
        .filter((each) => each.home === home.root && !each.outcome && each.owner !== session)
        .map(
          (each) =>
            `stoa: unfinished ${describeWorkflow(each)} in the worktree ${tree.root}. /stoa:continue takes it up in a session there.`,
        ),
    );
}
