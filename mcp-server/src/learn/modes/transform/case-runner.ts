// Runs either side of a case, and keeps a record of the source's answers.
import { join } from 'node:path';
import * as z from 'zod';
import { type CommandRun, runCommand } from '../../../evidence/command.ts';
import { causeIn, died } from '../../../evidence/output.ts';
import type { Permit } from '../../../evidence/permit.ts';
import { Refusal } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { plural } from '../../../platform/text.ts';
import { defineStore } from '../../../workflow/store.ts';
import { runtimeDir, showPath } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';
import { readIfFile } from '../../queue/store/hashes.ts';
import { type Answer, answersAgree, quote } from './answers.ts';
import { type CaseFiles, hashFiles } from './case-files.ts';
import { withoutRoot } from './commands.ts';
import { type Case, contractOf } from './contract.ts';

/** A case that can prove nothing, through no fault of a worker's. */
export class UnusableCase extends Refusal {}

/** A program that is absent, which one of the contract's commands may yet build. */
export class MissingProgram extends UnusableCase {}

export type Answered = Answer & CommandRun;

/** By input. Only a hash is kept, since output may hold secrets; a difference runs the source again for its text. */
const recordSchema = z.object({
  digest: z.string(),
  answers: z.record(z.string(), z.object({ hash: z.string(), durationMs: z.number() })),
});
const records = defineStore(recordSchema);

export type Recorded = z.output<typeof recordSchema>['answers'];

const MAX_OUTPUT_MIB = 64;
const ABSENT =
  /no such file|cannot find|can't open|could not find|not found|no module named|does not exist|is not in (std|goroot)/i;

export function hashOfAnswer({ exitCode, stdout }: Answer): string {
  return `${exitCode} ${sha256(stdout)}`;
}

export class CaseRunner {
  constructor(
    private readonly run: Run,
    private readonly terms: Case,
    private readonly files: CaseFiles,
    private readonly permit: Permit,
    private readonly signal: AbortSignal,
  ) {}

  read(input: string): Buffer {
    return readIfFile(join(this.run.project.root, input)) ?? Buffer.alloc(0);
  }

  async ask(side: 'source' | 'target', input: string, timeoutMs: number): Promise<Answered> {
    const command = this.terms[side];
    const chunks: Buffer[] = [];
    let bytes = 0;
    const onStdout = (chunk: Buffer): void => {
      bytes += chunk.length;
      if (bytes <= MAX_OUTPUT_MIB * 2 ** 20) chunks.push(chunk);
    };
    const spec = {
      command,
      cwd: this.run.project.root,
      input: this.read(input),
      timeoutMs,
      signal: this.signal,
      onStdout,
    };
    const ran = await runCommand(spec, this.permit);
    const output = withoutRoot(this.run, ran.output);
    if (ran.notStarted && bytes === 0)
      throw new MissingProgram(`The ${side} command \`${command}\` could not start: ${causeIn(output)}`);
    if (bytes > MAX_OUTPUT_MIB * 2 ** 20 && side === 'source') {
      throw new UnusableCase(
        `The source command \`${command}\` printed more than ${MAX_OUTPUT_MIB} MiB for ${showPath(input)}. Split that input.`,
      );
    }
    const isWhole = !ran.timedOut && bytes <= MAX_OUTPUT_MIB * 2 ** 20;
    return { ...ran, output, exitCode: isWhole ? ran.exitCode : null, stdout: Buffer.concat(chunks) };
  }

  private async askSourceOnce(input: string): Promise<Answered> {
    const { commandMinutes } = contractOf(this.run);
    const answer = await this.ask('source', input, commandMinutes * 60_000);
    if (answer.exitCode !== null) return answer;
    const how = answer.timedOut ? `did not end within ${plural(commandMinutes, 'minute')}` : 'was killed';
    throw new UnusableCase(`The source command \`${this.terms.source}\` ${how} on ${showPath(input)}.`);
  }

  private notDeterministic(input: string, answers: string): UnusableCase {
    return new UnusableCase(
      `The source command \`${this.terms.source}\` is not deterministic: for ${showPath(input)} it ${answers}. Keep clocks, random numbers and the order of hash tables out of its output.`,
    );
  }

  /** Asks again, for the text of an answer whose hash was recorded. */
  async recall(input: string, hash: string): Promise<Answer> {
    const answer = await this.askSourceOnce(input);
    if (hashOfAnswer(answer) === hash || this.terms.tolerance !== undefined) return answer;
    throw this.notDeterministic(input, `now printed ${quote(answer.stdout.toString())}, and earlier something else`);
  }

  /** Two programs that are both broken would agree on every input. */
  private refuseSilentFailure(answers: Answered[]): void {
    const [first] = answers;
    if (!first || !answers.every(({ exitCode, stdout }) => exitCode !== 0 && stdout.length === 0)) return;
    const message = `The source command \`${this.terms.source}\` fails on every input and prints no answer: ${causeIn(first.output)}`;
    if (answers.every(({ output }) => ABSENT.test(output))) throw new MissingProgram(message);
    if (answers.every((answer) => died(answer) || /:\d+:\d+: /.test(answer.output))) throw new UnusableCase(message);
  }

  /** Runs the source twice on each input. With `reuse`, a record of the same sources, drivers and inputs stands. */
  async record(sources: readonly Entry[], { reuse = false } = {}): Promise<Recorded> {
    const { run, terms, files } = this;
    if (files.inputs.length === 0) {
      throw new UnusableCase(
        `The inputs "${terms.inputs}" match no file. The glob starts at the project's root, and leaves out what git ignores.`,
      );
    }
    const path = join(runtimeDir(run), 'answers', `${sha256(`${terms.source}\0${terms.inputs}`).slice(0, 16)}.json`);
    const digest = sha256(
      `${sources.map(({ hash }) => hash).sort()}${hashFiles(run, [...files.source, ...files.inputs])}`,
    );
    const known = reuse ? records.read(path) : undefined;
    if (known?.digest === digest) return known.answers;
    const failures: Answered[] = [];
    const answers: Recorded = {};
    for (const input of files.inputs) {
      const [first, second] = [await this.askSourceOnce(input), await this.askSourceOnce(input)];
      if (!answersAgree(first, second, terms.tolerance)) {
        const said = ({ stdout, exitCode }: Answer): string => `${quote(stdout.toString())} (exit ${exitCode})`;
        throw this.notDeterministic(input, `printed ${said(first)}, and then ${said(second)}`);
      }
      answers[input] = { hash: hashOfAnswer(second), durationMs: second.durationMs };
      if (second.exitCode !== 0) failures.push(second);
    }
    if (failures.length === files.inputs.length) this.refuseSilentFailure(failures);
    records.write(path, { digest, answers });
    return answers;
  }
}
