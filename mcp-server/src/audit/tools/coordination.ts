import { resolve } from 'node:path';
import * as z from 'zod';
import { defineTool } from '../../workflow/tool.ts';
import { chooseProject, firstOf, measureCoordination, namesTasks } from '../marcus/coordination/measure.ts';
import { isBoardFile } from '../marcus/data/locate.ts';
import { EvidenceStore } from '../marcus/process/store.ts';
import { coordination } from '../model/schema/coordination.ts';
import { openTarget, pathField, permittedPath } from './target.ts';

export const analyzeCoordination = defineTool({
  name: 'analyzeCoordination',
  description:
    "Measures how well a Marcus run was coordinated, from its kanban.db (read-only) and marcus.db: critical path, parallel width, speed-ups, each agent's active and idle time, and failures such as cycles and stuck tasks. Works with no audit under way.",
  input: z.strictObject({
    path: pathField,
    kanbanDb: z.string().min(1).optional().describe('The board. By default each kanban*.db beside marcus.db.'),
    projectId: z.string().min(1).optional().describe("The project's id. By default the one in project_info.json."),
    limit: z.int().min(1).default(30).describe('How many tasks, agents and failures to list. Figures cover them all.'),
  }),
  output: coordination,
  annotations: { readOnlyHint: true },
  async handler({ path, kanbanDb: named, projectId: given, limit }, context) {
    const { root, audit } = openTarget(context, path);
    // Marcus's boards lie outside the project; any other file must lie inside it.
    const kanbanDb = named && (isBoardFile(named) ? resolve(context.cwd, named) : permittedPath(context, named));
    const evidence = audit && !named && !given ? new EvidenceStore(context.project, audit).read() : undefined;
    const projectId = given ?? (namesTasks(evidence) ? undefined : chooseProject(root, kanbanDb));
    return firstOf(measureCoordination(root, { kanbanDb, projectId, evidence }), limit);
  },
});
