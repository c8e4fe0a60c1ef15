// Runs for every hook of every session. It decides from a few file look-ups whether stoa has anything
// to do, and only then loads a handler.
import { readFileSync, writeSync } from 'node:fs';
import type { HookInput, HookOutput } from '../../mcp-server/src/client/hook.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { loadHandler } from './load.ts';
import { handlersFor } from './routes.ts';

function complaint(event: string, error: unknown): HookOutput {
  const cause = error instanceof Error ? error.message : String(error);
  return { systemMessage: `stoa's ${event} hook failed, so it stands aside; its state is untouched. ${cause}` };
}

async function run(event: string): Promise<HookOutput[]> {
  const input = JSON.parse(new TextDecoder().decode(readFileSync(0))) as HookInput;
  // The payload's cwd follows the model's `cd`, and the project folder stays put. Handlers look for worktrees.
  const project = findProject(process.env.CLAUDE_PROJECT_DIR || input.cwd || process.cwd());
  const outputs: HookOutput[] = [];
  for (const name of handlersFor(event, input, project)) {
    const output = await loadHandler(name)(input, project).catch((error: unknown) => complaint(event, error));
    if (output) outputs.push(output);
  }
  return outputs;
}

function answer(outputs: HookOutput[]): void {
  if (outputs.length === 0) return;
  const systemMessage = outputs.flatMap((output) => output.systemMessage ?? []).join('\n') || undefined;
  const merged: HookOutput = Object.assign({}, ...outputs, { systemMessage });
  const contexts = outputs.flatMap((output) => output.hookSpecificOutput?.additionalContext ?? []);
  if (merged.hookSpecificOutput && contexts.length > 1)
    merged.hookSpecificOutput.additionalContext = contexts.join('\n');
  const text = Buffer.from(JSON.stringify(merged));
  // process.stdout loads the whole stream machinery, so it is only for what a pipe cannot take at once.
  if (text.length < 4096) writeSync(1, text);
  else process.stdout.write(text);
}

const event = process.argv[3] ?? '';
run(event).then(answer, (error: unknown) => answer([complaint(event, error)]));
