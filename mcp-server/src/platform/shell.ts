// What a shell command line runs, read from its syntax tree. Nothing here runs it.
import { posix } from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';

export interface ShellCommand {
  /** The program and its arguments, unquoted, without wrappers such as `env`, `timeout` and `npx`. */
  words: string[];
  /** `NAME=value` words before the program. */
  assignments: string[];
  /** Its own part of the line. */
  text: string;
  /** Where it runs, after each `cd` before it and a package manager's own flag for that. */
  folder: string;
  /** The files that its output is redirected to. */
  writes: string[];
  /** It reads the command before it, as `tail` does after a pipe. */
  piped: boolean;
  /** The line exits 0 only if this command does: it is not in a pipe, and only `&&` follows it. */
  decidesStatus: boolean;
}

const WRAPPERS = /^(sudo|time|env|cross-env|nice|command|exec|npx|bunx|uvx|xargs|g?timeout)$/;
const WRAPPER_PAIRS = /^((uv|poetry|pipenv|pdm) run|(npm|pnpm|yarn|bundle|mise) exec|(pnpm|yarn) dlx|bun x)$/;
const WRAPPER_ARGUMENT = /^(-.*|\d[\d.]*[smh]?|\{\})$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const FOLDER_FLAG = /^(?:--prefix|--cwd|--dir|-C)(?:=(.+))?$/;
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|bash|sh|zsh|pwsh|go)$/;
const TAKES_A_VALUE = /^(--import|--require|--loader|-r)$/;

type Position = Pick<ShellCommand, 'writes' | 'piped' | 'decidesStatus'> & { shell: { folder: string } };

const enter = (folder: string, path: string): string => (posix.isAbsolute(path) ? path : posix.join(folder, path));

function targetsOf(redirects: readonly Redirection[]): string[] {
  return redirects.flatMap((each) =>
    each.type === 'Redirect' && /^&?>[>|]?$/.test(each.operator) ? (each.target?.value ?? []) : [],
  );
}

function unwrap(all: string[]): Pick<ShellCommand, 'words' | 'assignments'> {
  const assignments: string[] = [];
  let at = 0;
  for (let word = all[0]; word !== undefined; word = all[++at]) {
    if (/^\w+=/.test(word)) assignments.push(word);
    else if (WRAPPER_PAIRS.test(`${word} ${all[at + 1]}`)) at++;
    else if (!WRAPPERS.test(word) && !(at > 0 && WRAPPER_ARGUMENT.test(word))) break;
  }
  return { words: all.slice(at), assignments };
}

function describe(node: Command, line: string, { shell, writes, ...position }: Position): ShellCommand {
  const { words, assignments } = unwrap([
    ...node.prefix.flatMap((each) => (each.type === 'Assignment' ? each.text : [])),
    ...(node.name ? [node.name.value] : []),
    ...node.args.map((each) => (each.type === 'Word' ? each.value : each.text)),
  ]);
  let { folder } = shell;
  if (/^(cd|pushd)$/.test(words[0] ?? '')) shell.folder = enter(folder, words[1] ?? '~');
  const flag = PACKAGE_MANAGER.test(words[0] ?? '') ? words.findIndex((word) => FOLDER_FLAG.test(word)) : -1;
  if (flag > 0) {
    const joined = FOLDER_FLAG.exec(words[flag] ?? '')?.[1];
    const [, next = ''] = words.splice(flag, joined ? 1 : 2);
    folder = enter(folder, joined ?? next);
  }
  const text = line.slice(node.pos, node.end);
  return { words, assignments, text, folder, writes: [...writes, ...targetsOf(node.redirects)], ...position };
}

/** The position of each child of `node`, which differs from its parent's in a list, a pipe or a subshell. */
function positionsWithin(node: SyntaxNode, parent: Position): (index: number) => Position {
  const decidesIf = (holds: boolean): Position => ({ ...parent, decidesStatus: parent.decidesStatus && holds });
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return (index) => decidesIf(index === node.commands.length - 1);
    case 'Statement':
      return () => decidesIf(!node.background);
    case 'AndOr':
      return (index) => decidesIf(node.operators.slice(Math.max(0, index - 1)).every((each) => each === '&&'));
    case 'Pipeline': {
      const isPlain = node.commands.length === 1 && node.prefixes.every(({ type }) => type === 'Time');
      return (index) => ({ ...decidesIf(isPlain), piped: parent.piped || index > node.prefixes.length });
    }
    case 'Redirected':
      return () => ({ ...parent, writes: [...parent.writes, ...targetsOf(node.redirects)] });
    case 'BraceGroup':
      return () => parent;
    case 'Subshell':
      return () => ({ ...parent, shell: { ...parent.shell } });
    default:
      return () => decidesIf(false);
  }
}

/** The simple commands of a line or a script, in order. Those inside `$(…)` are part of a word, and are left out. */
export function readShell(line: string, folder = '.'): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const visit = (node: SyntaxNode, position: Position): void => {
    if (node.type === 'Command') commands.push(describe(node, line, position));
    if (node.type === 'Command' || node.type === 'Word' || node.type === 'HereDoc') return;
    const positionOf = positionsWithin(node, position);
    let index = 0;
    forEachChild(node, (child) => visit(child, positionOf(index++)));
  };
  visit(parse(line), { shell: { folder }, writes: [], piped: false, decidesStatus: true });
  return commands;
}

/** The path of the program that a command starts, looking past an interpreter. `python -m a.b` gives `a/b.py`. */
export function scriptOf({ words, folder }: ShellCommand): string | undefined {
  const isInterpreted = INTERPRETER.test(posix.basename(words[0] ?? ''));
  const isScript = (word: string, at: number): boolean =>
    at > 0 && !word.startsWith('-') && !(at === 1 && word === 'run') && !TAKES_A_VALUE.test(words[at - 1] ?? '');
  const at = isInterpreted ? words.findIndex(isScript) : 0;
  const word = words[at];
  return word && enter(folder, words[at - 1] === '-m' ? `${word.replaceAll('.', '/')}.py` : word);
}
