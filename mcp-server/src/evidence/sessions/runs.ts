// Turns one shell call into the events that claims are held against.
import { posix } from 'node:path';
import { readShell, type ShellCommand } from '../../platform/shell.ts';
import {
  FILE_COMMAND,
  MAY_WRITE,
  NEUTRAL,
  normalise,
  READER,
  SCRIPTED_WRITE,
  writesOf,
} from '../../platform/shell-effects.ts';
import { escapeRegExp, printable } from '../../platform/text.ts';
import { CHECK_KINDS, type CheckCommand, type CheckKind, checkOf } from '../check-commands.ts';
import { wasNotStarted } from '../output.ts';
import { readTestCounts } from '../test-counts.ts';
import type { SessionEvent } from './model.ts';
import { type Observed, readOutcome } from './outcomes.ts';
import { quoted } from './quoting.ts';

export interface ShellCall {
  at: number;
  command: string;
  output: string;
  /** Null if it was interrupted, timed out or sent to the background. */
  exitCode: number | null;
}

interface Step extends ShellCommand {
  /** As `normalise` gives it. */
  plain: string;
  /** Its words, which tell a rerun from another check. */
  joined: string;
  check: CheckCommand | undefined;
  /** The files that it writes, from where the call started. `*` stands for files that it does not name. */
  written: string[];
  onlyLooks: boolean;
  /** It runs a program that stoa knows nothing of. */
  isProgram: boolean;
}

const ONLY_LOOKS =
  /^(echo|printf|cd|pushd|popd|ls|pwd|sleep|date|true|false|test|\[|wc|find|tree|which|stat|du|df|ps|sort|uniq|cut|tr|git (status|add|commit|push|branch|remote|fetch|tag|rev-\S+|ls-\S+))( |$)/;
const PLAINLY_LOOKS =
  /^(ls|cat|grep|rg|head|tail|wc|find|git (-C [\w/.~-]+ )?(status|diff|log|show|add|branch))( ([^;&|>\n]|2>&1|2>\/dev\/null|\| (head|tail|grep|wc|jq) )*)?$/;
const RUNS_HOOKS = /^(\S+ )?git (commit|push)\b/;
const OTHER_CODE = /^(\S+ )?git (stash|checkout|switch|worktree|bisect)\b/;
// Package managers and task runners print each script that they start.
const ECHOED = /^(?:\[[\w:.-]+\] )?[$>] (?!\S+@\d)(.{1,200})$/gm;
const MAY_SUMMARISE = /\d (?:tests? )?(?:pass|fail)|(?:pass|fail) \d|^ok {2}|^FAIL\t|^Ran \d+ test|Tests run: \d/m;
const SAYS_PASSED = /\b(pass(ed|es|ing)?|ok)\b|[✓✔✅]/i;
const COMPILES =
  /^(go|cargo|rustc|cc|gcc|g\+\+|clang.*|javac|kotlinc|swift.*|dotnet|cmake|msbuild|zig|ghc|cabal|stack|mix|flutter|dart|pio|\w*latex\w*|hugo|mkdocs|jekyll|nix.*|vercel|netlify|wrangler|expo|eas|tauri)$/;
// The code is put back after a trial, as when a fix is taken out to see its test fail.
const RESTORES = /^(cp|mv) (-\S+ )*(\/tmp\/\S+|\S+\.(bak|orig|backup)) /;
const READ_CHARACTERS = 12_000;
const NO_LIMITS: string[] = [];
const MOST_KNOWN = 2000;

const known = new Map<string, Step[]>();

/** Agents run the same few commands over and over, so each is parsed once. */
function stepsOf(line: string): Step[] {
  if (PLAINLY_LOOKS.test(line)) return [];
  const steps = known.get(line) ?? parseSteps(line);
  if (known.size >= MOST_KNOWN) known.clear();
  if (line.length < 500) known.set(line, steps);
  return steps;
}

function parseSteps(line: string): Step[] {
  return readShell(line).map((command) => {
    const text = normalise(command.words);
    const written = writesOf(command, text)
      .filter((path) => !path.startsWith('/dev/'))
      .map((path) => (path === '*' || posix.isAbsolute(path) ? path : posix.join(command.folder, path)));
    const looks = ONLY_LOOKS.test(text) || READER.test(text);
    const isPlain = looks || NEUTRAL.test(text) || FILE_COMMAND.test(command.words[0] ?? '') || /^\S+ git /.test(text);
    const onlyLooks = (looks || /^tee\b/.test(text)) && written.every((path) => /\.(log|out|txt)$/.test(path));
    const isProgram = !isPlain && written.length === 0 && text !== '';
    return Object.assign(command, {
      plain: text,
      joined: command.words.join(' '),
      written,
      onlyLooks,
      isProgram,
      check: isPlain ? undefined : checkOf(command),
    });
  });
}

/** What the call shows of a step's output, after the pipes behind it or the reading of the log that it wrote. */
function filterAfter(steps: Step[], index: number, output: string): Observed['filter'] {
  const pipeFrom = (start: number): Step[] => {
    const end = steps.findIndex((step, at) => at > start && !step.piped);
    return steps.slice(start, end < 0 ? undefined : end);
  };
  const [log] = steps[index]?.writes ?? [];
  const reader = log ? steps.findIndex(({ words }, at) => at > index && words.includes(log)) : -1;
  if (log && reader < 0) return 'lossy';
  const filters = (log ? pipeFrom(reader) : pipeFrom(index).slice(1)).map(({ joined }) => joined);
  const keepsEnd = (text: string): boolean =>
    /^(tail(?! -(n ?)?1\b)|tee|cat)\b/.test(text) ||
    output.split('\n').length < Number(/^head -(?:n ?)?(\d+)$/.exec(text)?.[1]);
  const lossy = filters.filter((text) => !keepsEnd(text));
  if (lossy.length === 0) return 'end';
  return lossy.every((text) => /^(e?grep|rg) (?!(.* )?-\w*[vcmoq]).*fail/i.test(text)) ? 'failures' : 'lossy';
}

/** A step's own exit status, where the next command prints it, as `echo "exit=$?"` does. */
function echoedStatus(steps: Step[], index: number, output: string): Observed['exit'] {
  const next = steps.findIndex((step, at) => at > index && !step.piped);
  const status = next === index + 1 ? /\$\?|\$\{PIPESTATUS\[0\]\}/ : /\$\{PIPESTATUS\[0\]\}/;
  const [program, ...words] = steps[next]?.words ?? [];
  const parts = program === 'echo' && !steps[index]?.piped ? words.join(' ').trim().split(status) : [];
  if (parts.length !== 2) return undefined;
  const found = [...output.matchAll(new RegExp(`^${parts.map(escapeRegExp).join('(\\d{1,3})')}$`, 'gm'))];
  const code = found.length === 1 ? Number(found[0]?.[1]) : Number.NaN;
  return code === 0 ? 'zero' : code < 124 ? 'nonzero' : undefined;
}

function runEvents(call: ShellCall, command: string, { kinds, limits }: CheckCommand, seen: Observed): SessionEvent[] {
  const [first = 'tests', ...implied] = kinds;
  const { summary, outcome, passed, failed, failures } = readOutcome(first, seen);
  const quote = { command: quoted(call.command, 200), output: quoted(summary, 300) };
  const event = (kind: CheckKind): SessionEvent => ({
    type: 'run',
    at: call.at,
    result: { kind, command, limits: kind === 'tests' ? limits : NO_LIMITS, outcome, passed, failed, failures },
    quote,
  });
  // Tests that fail in a compiled language say nothing against its build.
  if (outcome === 'passed' || first !== 'tests') return kinds.map(event);
  return [event(first), { type: 'unseen', at: call.at, kinds: implied, what: quote.command }];
}

/** An unknown program may be a compiler, a script that starts checks, or tests of the agent's own making. */
function kindsShownBy([program = '']: string[], output: string): CheckKind[] {
  const compiles = COMPILES.test(posix.basename(program));
  return [
    ...echoedChecks(output).flatMap(({ kinds }) => kinds),
    ...(compiles ? (['build', 'types'] as const) : []),
    ...(SAYS_PASSED.test(output) ? (['tests'] as const) : []),
  ];
}

function echoedChecks(output: string): CheckCommand[] {
  if (!output.includes('$ ') && !output.includes('> ')) return [];
  const steps = [...output.matchAll(ECHOED)].slice(0, 20).flatMap(([, line = '']) => stepsOf(line));
  return steps.flatMap(({ check }) => (check?.isCertain ? check : []));
}

/** The checks that a hook or a script ran, as far as its output names them. */
function innerRuns(call: ShellCall, step: Step, named: CheckKind[]): SessionEvent[] {
  const checks = echoedChecks(call.output);
  if (!named.includes('tests') && MAY_SUMMARISE.test(call.output) && !checks.some(({ kinds }) => kinds[0] === 'tests'))
    checks.push({ kinds: ['tests'], isCertain: true, limits: [] });
  const exit = call.exitCode === 0 && step.decidesStatus ? 'zero' : undefined;
  return checks
    .filter(({ kinds }) => !kinds.some((kind) => named.includes(kind)))
    .flatMap((check) =>
      runEvents(
        call,
        step.words.slice(0, 3).join(' '),
        { ...check, limits: [] },
        { output: call.output, exit, filter: 'lossy', isAlone: false },
      ),
    );
}

export function readShellCall(raw: ShellCall): SessionEvent[] {
  const steps = stepsOf(raw.command);
  const checks = steps.filter(({ check }) => check);
  const host = checks.at(-1) ?? steps.findLast(({ plain }) => RUNS_HOOKS.test(plain));
  const ends =
    raw.output.length > 2 * READ_CHARACTERS
      ? `${raw.output.slice(0, READ_CHARACTERS)}\n${raw.output.slice(-READ_CHARACTERS)}`
      : raw.output;
  const call = { ...raw, output: host ? printable(ends) : ends };
  const { at, exitCode, output } = call;
  const unseen = (kinds: readonly CheckKind[]): SessionEvent => ({
    type: 'unseen',
    at,
    kinds,
    what: quoted(call.command, 80),
  });
  const isTrusted =
    exitCode !== null && !wasNotStarted(exitCode, output) && !steps.some(({ plain }) => OTHER_CODE.test(plain));
  const isOnlyCause = (step: Step): boolean => steps.every((other) => other === step || other.words[0] === 'cd');

  const events = steps.flatMap((step, index): SessionEvent[] => {
    const { check, written, onlyLooks, decidesStatus, words } = step;
    const edits = written.filter((path) => path !== '*').map((path): SessionEvent => ({ type: 'edit', at, path }));
    if (onlyLooks) return [];
    if (!check) {
      const mayCheck = RESTORES.test(step.joined) ? CHECK_KINDS : step.isProgram ? kindsShownBy(words, output) : [];
      return [...edits, { type: 'change', at }, ...(mayCheck.length > 0 ? [unseen(mayCheck)] : [])];
    }
    if (!check.isCertain || !isTrusted) return [unseen(check.kinds)];
    const status = exitCode === 0 ? 'zero' : isOnlyCause(step) ? 'nonzero' : undefined;
    const isReached = steps.slice(0, index).every((other) => other.words[0] === 'cd');
    const echoed = decidesStatus ? undefined : echoedStatus(steps, index, output);
    // After `a && b`, a failure may be either's.
    const exit = decidesStatus ? status : echoed === 'zero' || isReached ? echoed : undefined;
    const sameKind = checks.filter((other) => other.check?.kinds[0] === check.kinds[0]);
    const seen: Observed = { output, exit, filter: filterAfter(steps, index, output), isAlone: checks.length === 1 };
    // A script may add its arguments to the whole suite, which the command that it prints then shows.
    const isWidened =
      check.limits.length > 0 &&
      echoedChecks(output).some(({ kinds, limits }) => kinds[0] === 'tests' && limits.length === 0);
    const runs = runEvents(
      call,
      step.joined,
      isWidened && sameKind.length === 1 ? { ...check, limits: [] } : check,
      seen,
    );
    // With two test commands in one call, a failure may be either's.
    const isMixed = sameKind.length > 1 && runs.some((run) => run.type === 'run' && run.result.outcome === 'failed');
    if (isMixed) return [unseen(check.kinds)];
    return check.mayInclude ? [unseen(check.mayInclude), ...runs] : runs;
  });
  const named = checks.flatMap(({ check }) => (check?.isCertain ? check.kinds : []));
  if (host && isTrusted) events.push(...innerRuns(call, host, named));
  else if (!host && MAY_SUMMARISE.test(output) && readTestCounts(output).failed !== null)
    events.push(unseen(['tests']));
  if (host && !host.check && /pre-(commit|push)|husky|lefthook|lint-staged|\.{4}Passed/.test(output))
    events.unshift(unseen(CHECK_KINDS));
  return events;
}

/** The files that a command wrote, with no record of the lines, and those that it removed. */
export function filesChangedBy({ command, exitCode }: ShellCall): { written: string[]; removed: string[] } {
  const steps = MAY_WRITE.test(command) ? stepsOf(command) : [];
  const written = [
    ...steps.flatMap((step) => (step.check ? [] : step.written)),
    ...(SCRIPTED_WRITE.test(command) ? ['*'] : []),
  ];
  const removers = exitCode === 0 ? steps.filter(({ joined }) => /^(git )?rm /.test(joined)) : [];
  const removed = removers.flatMap(({ words, folder }) =>
    words
      .slice(words[0] === 'git' ? 2 : 1)
      .flatMap((word) => (word.startsWith('-') ? [] : posix.isAbsolute(word) ? word : posix.join(folder, word))),
  );
  return { written, removed };
}
