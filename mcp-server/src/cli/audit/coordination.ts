import type { Command } from 'commander';
import { AGENT_COLUMNS, agentRow, minutes, placeTasks, summaryRows } from '../../audit/marcus/coordination/summary.ts';
import type { CoordinationSection } from '../../audit/model/schema/coordination.ts';
import { truncate, words } from '../../platform/text.ts';
import type { Block, Blocks } from '../../view/blocks.ts';
import { runTool } from '../context.ts';
import { printJson } from '../output.ts';
import { show } from '../show.ts';

interface Options {
  kanbanDb?: string;
  projectId?: string;
  all?: boolean;
  json?: boolean;
}

const SHOWN = 30;

function blocksOf(section: CoordinationSection, all: boolean): Blocks {
  const first = <Item>(items: Item[], describe: (items: Item[]) => Block): Blocks => [
    describe(all ? items : items.slice(0, SHOWN)),
    !all && items.length > SHOWN && { paragraph: `and ${items.length - SHOWN} more (--all lists them)`, tone: 'muted' },
  ];
  return [
    { table: ['', ''], rows: summaryRows(section).map(([label, figures]) => [{ strong: label }, figures]) },
    ...first(placeTasks(section), (tasks) => ({
      table: ['Task', 'Agent', 'Took', 'When (█ is the critical path)'],
      rows: tasks.map((task) => [
        truncate(task.name ?? '', 32),
        truncate(task.agent_id ?? '', 24),
        minutes(task.minutes),
        { from: task.from, meter: task.to, tone: task.on_critical_path ? 'accent' : 'muted', width: 20 },
      ]),
    })),
    ...first(section.agent_utilization ?? [], (agents) => ({ table: AGENT_COLUMNS, rows: agents.map(agentRow) })),
    ...first(section.coordination_failures ?? [], (failures) => ({
      list: failures.map(({ root_cause, failure = '', duration_minutes: time, evidence = '' }) => [
        { text: words(root_cause), tone: 'bad' },
        `: ${truncate(failure, 300)}${time ? ` (${minutes(time)})` : ''} `,
        { text: truncate(evidence, 300), tone: 'muted' },
      ]),
    })),
    ...(section.notes ?? []).map((note) => ({ paragraph: `Note: ${note}`, tone: 'warn' as const })),
  ];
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
      else show(blocksOf(section, all));
    });
}
