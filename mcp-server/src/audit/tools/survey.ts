import * as z from 'zod';
import { defineTool } from '../../workflow/tool.ts';
import { entryPointsSlot } from '../findings/for-audit.ts';
import { Sources } from '../findings/sources.ts';
import { explain, pageOfReachability } from '../survey/reachability.ts';
import { explanation, reachabilityPage, survey } from '../survey/schema.ts';
import { runFolderOf } from '../survey/specs.ts';
import { takeSurvey } from '../survey/survey.ts';
import { openTarget, pathField } from './target.ts';

export const surveyProject = defineTool({
  name: 'surveyProject',
  description:
    "Measures a project: files by role, languages, type, spec documents, start and test commands, inferred contributors, and an audit's size.",
  input: z.strictObject({ path: pathField }),
  output: survey,
  annotations: { readOnlyHint: true },
  async handler({ path }, context) {
    const { root, audit } = openTarget(context, path);
    return (await takeSurvey(root, { runFolder: audit?.runFolder ?? runFolderOf(root), signal: context.signal }))
      .survey;
  },
});

export const analyzeReachability = defineTool({
  name: 'analyzeReachability',
  description:
    'Follows imports and references from the entry points, and lists reachable and orphaned files, unused symbols and import cycles.',
  input: z.strictObject({
    entryPoints: z.array(z.string()).optional().describe('Paths or globs, added to those that are found.'),
    why: z.string().optional().describe('A file: says why it is reachable, or is not.'),
    limit: z.int().min(1).default(80).describe('The most entries of each list.'),
    offset: z.int().min(0).default(0).describe('Where each list starts.'),
    path: pathField,
  }),
  output: reachabilityPage.extend({ why: explanation.optional() }),
  annotations: { readOnlyHint: true },
  async handler({ entryPoints = [], why, limit, offset, path }, context) {
    const { root, audit } = openTarget(context, path);
    const known = (audit && entryPointsSlot.get(audit)) ?? [];
    const sources = new Sources(root, { entryPoints: [...known, ...entryPoints], signal: context.signal });
    const { codebase, reachability } = await sources.analysis();
    return {
      why: why === undefined ? undefined : explain(codebase, reachability, sources.open(why).file),
      ...pageOfReachability(codebase, reachability, { offset, limit }),
    };
  },
});
