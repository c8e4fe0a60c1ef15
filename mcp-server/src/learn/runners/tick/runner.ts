// Any other agent, started through the user's command template.
import { join } from 'node:path';
import { type AgentRequest, type AgentResult, agentEnvironment, emptyResult } from '../../../client/headless.ts';
import { findProgram } from '../../../platform/environment.ts';
import { UsageError } from '../../../platform/errors.ts';
import { readText, writeAtomic } from '../../../platform/files.ts';
import { type Command, type ProcessResult, runProcess } from '../../../platform/process.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import type { Agent } from './agent.ts';

const FIELDS = ['workspace', 'prompt_file', 'output_file', 'model', 'role'] as const;
const FIELD = /(["']?)(?<!\$)\{([a-z][a-z0-9]*(?:_[a-z0-9]+)*)\}\1/g;
const WINDOWS = process.platform === 'win32';
const TEMPORARY_FAILURE = 75;
const OUTAGE = /\b(429|529)\b|rate.?limit|usage limit|too many requests|overloaded/i;

export const PROMPT_FILE = 'prompt.md';

const variableOf = (field: string): string => `STOA_${field.toUpperCase()}`;

/**
 * A field becomes a reference to a variable, so the shell never parses a path. `${V+"$V"}` is one word
 * both inside and outside double quotes.
 */
export function runnerCommand(template: string): Command {
  const script = template.replace(FIELD, (whole, quote: string, field: string) => {
    if (!FIELDS.some((known) => known === field)) {
      if (!field.includes('_')) return whole;
      const known = FIELDS.map((each) => `{${each}}`).join(', ');
      throw new UsageError(`The runner template has the unknown field {${field}}. The fields are ${known}.`);
    }
    const name = variableOf(field);
    if (WINDOWS) return `"%${name}%"`;
    return quote ? `"$${name}"` : `\${${name}+"$${name}"}`;
  });
  return WINDOWS ? script : [findProgram('bash') ?? '/bin/sh', '-c', script];
}

function outcomeOf({ exitCode, timedOut }: ProcessResult, lastWords: string): AgentResult['outcome'] {
  if (timedOut) return 'timed-out';
  if (exitCode === 0) return 'completed';
  return exitCode === TEMPORARY_FAILURE || OUTAGE.test(lastWords) ? 'unavailable' : 'failed';
}

async function runTemplate(command: Command, workspace: string, request: AgentRequest): Promise<AgentResult> {
  const { role, model, prompt, cwd: root, timeoutMs, signal } = request;
  const files = { prompt_file: join(workspace, PROMPT_FILE), output_file: join(workspace, 'output.txt') };
  const fields = Object.entries({ ...files, workspace: root, model, role });
  const env = agentEnvironment(role, {
    ...Object.fromEntries(fields.map(([field, value]) => [variableOf(field), value])),
    // The names that templates written for b3ehive use.
    PROMPT_FILE: files.prompt_file,
    OUTPUT_FILE: files.output_file,
  });
  const run = await runProcess(command, { cwd: root, env, input: prompt, timeoutMs, signal });
  writeAtomic(join(workspace, 'console.txt'), run.output, { durable: false });
  const said = readText(files.output_file) || run.stdout;
  const lastWords = oneLine(`${said.slice(-300)} ${run.stderr.slice(-300)}`);
  const outcome = outcomeOf(run, lastWords);
  const ending = run.exitCode === null ? 'was ended by a signal' : `exited with ${run.exitCode}`;
  const text = outcome === 'completed' ? said : truncate(`The runner ${ending}. ${lastWords}`, 700);
  return { ...emptyResult(outcome), text };
}

export function runnerAgent(template: string): Agent {
  const command = runnerCommand(template);
  return {
    hasTools: false,
    setUp: (_role, workspace) => ({ start: (request) => runTemplate(command, workspace, request) }),
  };
}
