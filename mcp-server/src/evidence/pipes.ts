// Makes `check | tail` fail when `check` does. The shell's own `pipefail` is missing from dash, and would also
// fail `grep TODO | wc -l`, so such pipelines are rewritten in portable shell.
import { type CommandNode, forEachChild, type Pipeline, parse, type SyntaxNode } from 'unbash';

const PASSES_OUTPUT_ON = /^(.*\/)?(cat|tee|head|tail|less|more|nl|ts)$/;
const NEVER_ENDS = /^(.*\/)?(yes|ping|tail|watch|journalctl)$/;
const LISTS = new Set(['Script', 'Statement', 'AndOr', 'Subshell', 'BraceGroup', 'CompoundList', 'Redirected']);
const DRAIN_BYTES = 64 * 1024 * 1024;

// The stages report on descriptor 8, while their output goes to 9. Status 141 is death by SIGPIPE.
const READ_STATUS =
  '(status=0; while read -r each; do case $each in endless) exit 0;; 0|141) ;; *) status=$each;; esac; done; exit $status)';
// `head` stops reading early, and Node and Python then exit 1. Reading the rest lets them reach their real status.
const DRAIN = `[ $(head -c ${DRAIN_BYTES} | wc -c) -lt ${DRAIN_BYTES} ] || echo endless >&8;`;

const programOf = (node: CommandNode | undefined): string => (node?.type === 'Command' && node.name?.value) || '';

function pipelinesIn(node: SyntaxNode, found: Pipeline[] = []): Pipeline[] {
  if (node.type === 'Pipeline') found.push(node);
  else if (LISTS.has(node.type)) forEachChild(node, (child) => pipelinesIn(child, found));
  return found;
}

function rewrite(line: string, { commands, operators }: Pipeline): string {
  const split = commands.findLastIndex((stage) => !PASSES_OUTPUT_ON.test(programOf(stage))) + 1 || 1;
  const [first, deciding, next, last] = [commands[0], commands[split - 1], commands[split], commands.at(-1)];
  if (!first || !deciding || !next || !last || operators.includes('|&')) return line;
  // A here-document's body may stand between two stages.
  const pipe = line.slice(deciding.end, next.pos);
  const ends = programOf(deciding) !== '' && !NEVER_ENDS.test(programOf(deciding));
  const producer = `{ ( ${line.slice(first.pos, deciding.end)} ) 8>&- 9>&- || echo $? >&8; }`;
  const readers = `{ ${line.slice(next.pos, last.end)} || echo $? >&8; ${ends ? DRAIN : ''} } >&9`;
  return `${line.slice(0, first.pos)}{ { ${producer}${pipe}${readers}; } 8>&1 | ${READ_STATUS}; } 9>&1${line.slice(last.end)}`;
}

/** The same command line, in which a stage that only passes output on no longer hides a failure before it. */
export function withPipeStatus(line: string): string {
  if (process.platform === 'win32' || !line.includes('|')) return line;
  const script = parse(line);
  // From the right, so that the positions of earlier pipelines stay true.
  return script.errors?.length ? line : pipelinesIn(script).reduceRight(rewrite, line);
}
