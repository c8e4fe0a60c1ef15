// Tells the user, once, at the end of a firing, that their loop has saturated.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeJson } from '../platform/files.ts';
import { sha256 } from '../platform/hash.ts';
import type { Project } from '../platform/project.ts';
import { cacheDir } from '../platform/store.ts';
import { printable } from '../platform/text.ts';
import { spend } from '../view/format.ts';
import { auditArc } from './audit.ts';
import { excerpt } from './findings/excerpt.ts';
import { readJobArc } from './read/job-arc.ts';
import { readRecords } from './read/loops.ts';
import { fileRules } from './rules/files.ts';
import { readSettings } from './settings.ts';

/** `lastReply` comes from the hook, which runs before the client has written the end of the turn. */
export async function guardNotice(project: Project, transcriptPath: string, lastReply: string): Promise<string | null> {
  const { root } = project;
  const settings = readSettings(root);
  if (!settings.guard) return null;
  const records = await readRecords(root, root, {});
  const turns = records.sessions.find(({ path }) => basename(path) === basename(transcriptPath))?.turns ?? [];
  const ending = turns.at(-1);
  const firing = turns.findLast((turn) => !turn.follows);
  const job = records.jobs.find(({ passes }) => passes.at(-1)?.key === firing?.key);
  if (!ending || !firing || !job) return null;
  const told = join(cacheDir(root, 'arc-guard'), `${sha256(job.id).slice(0, 16)}.json`);
  if (existsSync(told)) return null;

  if (ending.state !== 'api-error') Object.assign(ending, { state: 'ended', summary: excerpt(lastReply) });
  const arc = await readJobArc(records, job, { root, rules: fileRules(settings), inGit: project.gitDir !== null });
  const { judgement, advice, totals, auditedAt, loop } = await auditArc(arc, project);
  if (judgement.verdict !== 'saturated' || loop?.state === 'deleted') return null;
  writeJson(told, { version: 1, id: job.id, toldAt: auditedAt });
  const daily =
    totals.tokens_per_day === null
      ? ''
      : ` Each further day costs about ${spend(totals.cost_per_day_usd, totals.tokens_per_day)}.`;
  return printable(
    `stoa: loop ${job.id} has saturated. ${judgement.rationale}${daily}\n${advice.text} For the report: /stoa:audit-cron-arc --cron-id=${job.id}`,
  );
}
