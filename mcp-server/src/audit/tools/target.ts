// Which folder a tool call is about, and the audit under way there.
import { resolve } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { isInside, realPath } from '../../platform/paths.ts';
import { findWorkflow, requireWorkflow } from '../../workflow/lifecycle.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { type Audit, readAudit, SKILL } from '../model/audit.ts';
import { requireFolder } from '../model/files.ts';

export const pathField = z
  .string()
  .optional()
  .describe('The folder to work on. By default the one being audited, else the current one.');

export interface Target {
  /** Absolute, with links resolved. */
  root: string;
  /** The caller's audit, if one of this very folder is under way. */
  audit?: Audit;
}

type Place = Pick<ToolContext, 'cwd' | 'project' | 'caller'>;

function ownAudit(context: Place): Audit | undefined {
  const workflow = findWorkflow(context, SKILL);
  return workflow && readAudit(context.project, workflow.id);
}

/** A path that the caller gave. A model's must lie in the project, the audited folder or its run folder. */
export function permittedPath(context: Place, path: string): string {
  if (path.includes('\0')) throw new Refusal(`${JSON.stringify(path)} is not a valid path.`);
  const real = realPath(resolve(context.cwd, path));
  if (context.caller.via === 'cli') return real;
  const audit = ownAudit(context);
  if ([context.project.root, audit?.root, audit?.runFolder].some((root) => root && isInside(root, real))) return real;
  throw new Refusal(
    `${path} is outside this project. The user can name it with /stoa:epictetus <path>, or use the stoa command line.`,
  );
}

/** For a tool that works with or without an audit. */
export function openTarget(context: Place, path?: string): Target {
  const audit = ownAudit(context);
  const root = requireFolder(path ? permittedPath(context, path) : (audit?.root ?? realPath(context.cwd)));
  return audit?.root === root ? { root, audit } : { root };
}

/** For a tool that needs an audit under way. Ends a pause. */
export async function requireAudit(context: ToolContext, path?: string): Promise<Audit> {
  const audit = readAudit(context.project, (await requireWorkflow(context, SKILL)).id);
  if (path && permittedPath(context, path) !== audit.root) {
    throw new Refusal(`The audit under way is of ${audit.root}, not of ${path}. Leave out \`path\`.`);
  }
  requireFolder(audit.root);
  return audit;
}

/** Refuses unless the audit is in one of `phases`. `what` is the thing refused, such as "An interview". */
export function requirePhase(audit: Audit, what: string, ...phases: number[]): void {
  if (audit.phase !== null && phases.includes(audit.phase)) return;
  throw new Refusal(
    `${what} belongs to phase ${phases.join(' or ')}, and the audit is in phase ${audit.phase}. Call auditStatus to see what that phase still needs.`,
  );
}
