import { dirname } from 'node:path';
import * as z from 'zod';
import { toPosix } from '../../platform/paths.ts';
import { defineTool } from '../../workflow/tool.ts';
import { persistReport } from '../marcus/persist.ts';
import { openTarget, pathField, permittedPath } from './target.ts';

export const persistQualityAssessment = defineTool({
  name: 'persistQualityAssessment',
  description:
    "Stores a JSON audit report in Marcus's marcus.db under its project's id, where Cato shows it. A full audit does this by itself; call it to store a report later. Where it cannot, it says why and creates nothing.",
  input: z.strictObject({
    path: pathField.describe('The audited project. By default the one whose docs/audit-reports holds the report.'),
    reportPath: z.string().min(1).describe('The JSON report.'),
  }),
  output: z.object({
    persisted: z.boolean(),
    reason: z.string().optional(),
    database: z.string().optional(),
    key: z.string().optional(),
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  async handler({ path, reportPath }, context) {
    const report = permittedPath(context, reportPath);
    const home = /^(.*)\/docs\/audit-reports$/.exec(toPosix(dirname(report)))?.[1];
    return persistReport(openTarget(context, path ?? home).root, report);
  },
});
