import { roundTo } from '../../platform/numbers.ts';
import type { AgentGrade } from '../model/schema/agent-grades.ts';
import type { Grade } from '../model/schema/common.ts';

const LETTERS: [from: number, Grade][] = [
  [4.75, 'A'],
  [4.5, 'A-'],
  [4.25, 'B+'],
  [3.75, 'B'],
  [3.5, 'B-'],
  [3.25, 'C+'],
  [2.75, 'C'],
  [2.5, 'C-'],
  [2.25, 'D+'],
  [1.75, 'D'],
  [1.5, 'D-'],
];

export function letterFor(score: number): Grade {
  return LETTERS.find(([from]) => score >= from)?.[1] ?? 'F';
}

/** The grade with process evidence weighed in. A later modifier replaces an earlier one. */
export function withProcessModifier(agent: AgentGrade, modifier: { adjustment: number; reason: string }): AgentGrade {
  const base = agent.base_score ?? agent.score;
  const score = roundTo(Math.min(5, Math.max(1, base + modifier.adjustment)), 2);
  return { ...agent, base_score: base, score, grade: letterFor(score), process_modifier: modifier };
}
