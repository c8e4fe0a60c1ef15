import * as z from 'zod';
import { count, strings } from './common.ts';

const text = z.string();
const minutes = z.number();

const agentUtilization = z
  .object({
    agent_id: text,
    tasks_completed: count,
    active_minutes: minutes,
    idle_minutes: minutes,
    /** The one that accounts for most of the idle time. */
    idle_reason: text,
    idle_minutes_by_reason: z.record(text, minutes),
  })
  .partial();

const failure = z.object({
  root_cause: text,
  failure: text.optional(),
  evidence: text.optional(),
  duration_minutes: minutes.optional(),
  /** Whether the orchestrator could prevent it. */
  fixable: z.boolean().optional(),
  /** Calls for a recommendation whose scope is `global` or `both`. */
  can_recur: z.boolean().optional(),
});

const timedTask = z.object({
  task_id: text,
  name: text,
  status: text,
  timing_source: z.enum(['task_outcomes', 'progress_comments', 'logs', 'none']),
  on_critical_path: z.boolean(),
  agent_id: text.optional(),
  started_at: text.optional(),
  ended_at: text.optional(),
  minutes: minutes.optional(),
});

export const coordination = z
  .object({
    score: z.number().min(0).max(5),
    grade: text,
    justification: text,
    /** A measured failure for which the scale gives 1. */
    lowest_score_because: text,
    source: z.enum(['kanban_db', 'inferred_from_logs']),
    tasks_total: count,
    tasks_completed: count,
    agents_available: count,
    agents_productive: count,
    dag_shape: z.enum(['linear_chain', 'diamond', 'wide_fan_out', 'balanced_tree', 'unknown']),
    /** The number of tasks in the longest chain. */
    critical_path_length: count,
    /** The ids of the chain that took the most time. */
    critical_path: strings,
    max_parallel_width: count,
    max_theoretical_parallelism: count,
    actual_parallel_tasks: count,
    total_task_minutes: minutes,
    critical_path_minutes: minutes,
    wall_clock_minutes: minutes,
    time_wasted_minutes: minutes,
    theoretical_speedup: z.number(),
    actual_speedup: z.number(),
    agent_utilization: z.array(agentUtilization),
    coordination_failures: z.array(failure),
    tasks: z.array(timedTask),
    notes: strings,
  })
  .partial();

export type CoordinationSection = z.infer<typeof coordination>;
export type AgentUtilization = z.infer<typeof agentUtilization>;
export type CoordinationFailure = z.infer<typeof failure>;
export type TimedTask = z.infer<typeof timedTask>;
