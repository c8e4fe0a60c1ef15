// Drives an audit as a model would, over MCP or the command line.

import { audit } from '../../mcp-server/src/audit/index.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { invokeTool } from '../../mcp-server/src/workflow/invoke.ts';

export type Call = (tool: string, input?: object) => Promise<ReturnType<typeof JSON.parse>>;

/** The audit's tools in this process, with answers as JSON gives them. */
export function inProcess(cwd: string, caller = {}): Call {
  return async (name, input = {}) => {
    const context = {
      cwd,
      project: findProject(cwd),
      caller: { via: 'cli', ...caller },
      signal: new AbortController().signal,
      progress() {},
    };
    const tool = audit.tools.find((each) => each.name === name);
    return JSON.parse(JSON.stringify(await invokeTool(tool, input, context)));
  };
}

export function scoresFor(dimensions: string[], changes = {}) {
  return { ...Object.fromEntries(dimensions.map((key) => [key, { score: 4, justification: 'Sound.' }])), ...changes };
}

export const SUMMARY = { summary: 'It works.', recommendations: [{ description: 'Keep it so.', scope: 'both' }] };

/** For each phase, the least that lets it end: it does the phase's calls and gives its conclusion. */
const LEAST = {
  async 2(call, { facts }) {
    for (let batch = facts.next_batch; batch; ) {
      const filesRead = batch.files.map(({ file }) => ({ file, purpose: 'A part.' }));
      batch = (await call('recordFindings', { filesRead })).next_batch;
    }
    return {};
  },
  3: () => ({ assessment: 'As promised.' }),
  4: () => ({ assessment: 'Not run.', notRun: 'not_permitted' }),
  4.5: () => ({ notRun: 'not_permitted' }),
  5: () => ({ assessment: 'One voice.' }),
  async 6(call, { facts }) {
    for (const line of facts.findings.filter((each) => each.split(' ')[1] === 'critical')) {
      await call('judgeFinding', { findingId: line.split(' ')[0], verdict: 'upheld', reason: 'It holds.' });
    }
    await call('scoreAudit', { scores: scoresFor(facts.dimensions) });
    return {};
  },
  7: (_call, { facts }) => ({
    grades: facts.contributors.map(({ agent_label }) => ({
      agent_label,
      task_description: 'Build it.',
      score: 4,
      feedback: 'Sound.',
      spec_adherence: 'full',
      net_contribution: 'high',
    })),
  }),
  7.8: () => ({ entryPointsConfirmed: true }),
  8: () => SUMMARY,
};

/**
 * Ends phases until `phase` is the one under way (null: until the audit is over), and gives that answer.
 * `steps` replaces what is done in a phase: `{ 2.5: async (call, answer) => conclusion }`.
 */
export async function driveTo(call: Call, phase: number | null, steps = {}) {
  let answer = await call('auditStatus');
  while (answer.phase !== phase) {
    if (answer.phase === null) throw new Error(`The audit ended without reaching phase ${phase}.`);
    const conclusion = await (steps[answer.phase] ?? LEAST[answer.phase])?.(call, answer);
    answer = await call('completePhase', { phase: answer.phase, conclusion });
  }
  return answer;
}
