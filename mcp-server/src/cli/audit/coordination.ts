import type { Command } from 'commander';
import {
  AGENT_COLUMNS,
  agentRow,
  minutes,
  type PlacedTask,
  placeTasks,
  summaryRows,
} from '../../audit/marcus/coordination/summary.ts';
import type { CoordinationSection } from '../../audit/model/schema/coordination.ts';
import { words } from '../../audit/report/document.ts';
import { oneLine, printable, truncate } from '../../platform/text.ts';
import { runTool } from '../context.ts';
import { paint, print, printJson, table } from '../output.ts';

interface Options {
  kanbanDb?: string;
  projectId?: string;
  all?: boolean;
  json?: boolean;
}

const SHOWN = 30;
const RUN_WIDTH = 32;

const shown = (text = '', maxLength = 300): string => truncate(oneLine(printable(text)), maxLength);

function bar({ from, to, on_critical_path: critical }: PlacedTask): string {
  const start = Math.min(RUN_WIDTH - 1, Math.round(from * RUN_WIDTH));
  const length = Math.max(1, Math.round(to * RUN_WIDTH) - start);
  return ' '.repeat(start) + (critical ? paint('cyan', '█'.repeat(length)) : '░'.repeat(length));
}

function printFirst<Item>(items: Item[], all: boolean, render: (items: Item[]) => string): void {
  if (items.length === 0) return;
  print(`\n${render(all ? items : items.slice(0, SHOWN))}`);
  if (!all && items.length > SHOWN) print(paint('dim', `and ${items.length - SHOWN} more (--all lists them)`));
}

function show(section: CoordinationSection, all: boolean): void {
  for (const [label, figures] of summaryRows(section)) print(`${paint('bold', label.padEnd(15))}${figures}`);
  printFirst(placeTasks(section), all, (tasks) =>
    table(
      ['Task', 'Agent', 'Took', 'When (█ is the critical path)'],
      tasks.map((task) => [shown(task.name, 32), shown(task.agent_id, 24), minutes(task.minutes), bar(task)]),
    ),
  );
  printFirst(section.agent_utilization ?? [], all, (agents) => table(AGENT_COLUMNS, agents.map(agentRow)));
  printFirst(section.coordination_failures ?? [], all, (failures) =>
    failures
      .map(({ root_cause, failure, duration_minutes: time, evidence }) => {
        const lasted = time ? ` (${minutes(time)})` : '';
        return `${paint('red', words(root_cause))}: ${shown(failure)}${lasted}\n  ${paint('dim', shown(evidence))}`;
      })
      .join('\n'),
  );
  printFirst(section.notes ?? [], true, (notes) => notes.map((note) => paint('yellow', `Note: ${note}`)).join('\n'));
}

export function register(audit: Command): void {
  audit
    .command('coordination')
    .description("say how well a Marcus run's agents were coordinated")
    .argument('[path]', "the run's repository", '.')
    .option('--kanban-db <file>', 'the board (default: each kanban*.db beside marcus.db)')
    .option('--project-id <id>', "the project's id (default: the one in project_info.json)")
    .option('--all', `list every task, agent and failure, not the first ${SHOWN}`)
    .option('--json', "print the report's coordination_effectiveness section, without a score")
    .action(async (path: string, { kanbanDb, projectId, all = false, json }: Options) => {
      const { analyzeCoordination } = await import('../../audit/tools/coordination.ts');
      const section = await runTool(analyzeCoordination, { path, kanbanDb, projectId, limit: Number.MAX_SAFE_INTEGER });
      if (json) printJson(section);
      else show(section, all);
    });
}
