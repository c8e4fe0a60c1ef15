import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { truncate } from '../../platform/text.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { Sources } from '../findings/sources.ts';
import { homeOf, newestReport, readableReport, reportHistory } from '../report/history.ts';
import { loadReport, readRawReport } from '../report/load.ts';
import { type Compared, compareReports } from '../report/review/compare.ts';
import { verify } from '../report/review/verify.ts';
import { runFolderOf } from '../survey/specs.ts';
import { openTarget, pathField, permittedPath } from './target.ts';

const limitField = z.int().min(1).default(40).describe('The most entries of each list.');

/** The tree that a report is about: `path`, else the project whose reports folder holds it, else the current one. */
export function treeOf(context: ToolContext, path: string | undefined, reportPath: string | undefined): string {
  return openTarget(context, path ?? (reportPath && homeOf(reportPath))).root;
}

export const verifyReport = defineTool({
  name: 'verifyReport',
  description: 'Rechecks any Epictetus JSON report against a tree: its schema, citations, arithmetic and ghost code.',
  input: z.strictObject({
    reportPath: z.string().optional().describe("The JSON report. By default the project's newest."),
    limit: limitField,
    path: pathField,
  }),
  output: z.strictObject({
    ok: z.boolean(),
    report: z.string(),
    root: z.string().describe('The tree that it was checked against.'),
    citations: z.int(),
    quoted: z
      .int()
      .describe('Of the citations, those with a quote. For the rest only the file and line can be checked.'),
    ghost_claims: z.int(),
    problem_count: z.int(),
    problems: z.array(
      z.object({
        kind: z.enum(['schema', 'citation', 'arithmetic', 'ghost_code']),
        where: z.string(),
        message: z.string(),
      }),
    ),
  }),
  annotations: { readOnlyHint: true },
  async handler({ reportPath, limit, path }, context) {
    const given = reportPath && permittedPath(context, reportPath);
    const root = treeOf(context, path, given);
    const report = given || newestReport(root);
    const raw = readRawReport(report);
    const inSession =
      raw.metadata instanceof Object && 'tmux_session' in raw.metadata && Boolean(raw.metadata.tmux_session);
    const runFolder = runFolderOf(root, inSession);
    const { problems, ...counts } = await verify(raw, new Sources(root, { runFolder, signal: context.signal }));
    return {
      ok: problems.length === 0,
      report,
      root,
      ...counts,
      problem_count: problems.length,
      problems: problems.slice(0, limit),
    };
  },
});

const compared = z.object({
  id: z.string().optional(),
  file: z.string(),
  line: z.int().optional(),
  kind: z.string(),
  severity: z.string(),
  description: z.string(),
  why: z.string().optional().describe('For one that is no longer listed: the proof, or what is lacking.'),
  still_in_tree: z
    .boolean()
    .optional()
    .describe('The later audit does not report it, yet the text that it quoted is still there.'),
});

export const compareAudits = defineTool({
  name: 'compareAudits',
  description:
    'Shows which findings are new, fixed, standing and not rechecked between two audit reports, matched by content, and how the scores moved.',
  input: z.strictObject({
    before: z
      .string()
      .optional()
      .describe(
        'The earlier JSON report. By default the one before `after`, also if that replaced it on the same day.',
      ),
    after: z.string().optional().describe("The later one. By default the project's newest."),
    limit: limitField,
    path: pathField,
  }),
  output: z.strictObject({
    before: z.string(),
    after: z.string(),
    counts: z.object({ new: z.int(), fixed: z.int(), standing: z.int(), not_rechecked: z.int(), refuted: z.int() }),
    new: z.array(compared),
    fixed: z.array(compared),
    standing: z.array(compared),
    not_rechecked: z.array(compared).describe('No longer reported, with no proof of a fix.'),
    refuted: z.array(compared),
    score_changes: z.array(
      z.object({
        dimension: z.string(),
        before: z.number().optional(),
        after: z.number().optional(),
        change: z.number().optional(),
      }),
    ),
    warnings: z.array(z.string()),
  }),
  annotations: { readOnlyHint: true },
  async handler({ limit, path, ...given }, context) {
    const named = given.after && permittedPath(context, given.after);
    const root = treeOf(context, path, named);
    const after = named || newestReport(root);
    const history = reportHistory(root);
    const before = given.before ? permittedPath(context, given.before) : history[history.indexOf(after) - 1];
    if (!before) throw new Refusal(`There is no audit before ${after}. Name two reports, or audit again first.`);
    const [earlier, later] = [loadReport(before), loadReport(after)];
    const between = history.includes(before)
      ? history.slice(history.indexOf(before) + 1, Math.max(0, history.indexOf(after)))
      : [];
    const sources = new Sources(root, { signal: context.signal });
    const { score_changes, ...lists } = await compareReports(
      earlier,
      later,
      sources,
      between.flatMap((each) => readableReport(each) ?? []),
    );
    const page = (findings: Compared[]): Compared[] =>
      findings.slice(0, limit).map((each) => ({ ...each, description: truncate(each.description, 200) }));
    const differs = (key: 'skill_lens' | 'project_name' | 'mode', what: string): string[] => {
      const [a, b] = [earlier, later].map(({ metadata }) => metadata[key] ?? 'full');
      return a === b ? [] : [`The audits differ in ${what}: ${a}, then ${b}.`];
    };
    return {
      before,
      after,
      counts: {
        new: lists.new.length,
        fixed: lists.fixed.length,
        standing: lists.standing.length,
        not_rechecked: lists.not_rechecked.length,
        refuted: lists.refuted.length,
      },
      new: page(lists.new),
      fixed: page(lists.fixed),
      not_rechecked: page(lists.not_rechecked),
      refuted: page(lists.refuted),
      standing: page(lists.standing),
      score_changes,
      warnings: [...differs('project_name', 'project'), ...differs('skill_lens', 'lens'), ...differs('mode', 'depth')],
    };
  },
});
