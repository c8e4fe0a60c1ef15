// A second opinion on a file that a tree-sitter grammar doubts, from the language's own parser. None runs the file.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extensionOf } from '../../../code/files/language-names.ts';
import { findProgram } from '../../../platform/environment.ts';
import { withTempFolder } from '../../../platform/files.ts';
import { runProcess } from '../../../platform/process.ts';

export interface SyntaxFault {
  line: number;
  cause: string;
}

interface Compiler {
  /** The file's name is added to it. */
  command: [program: string, ...args: string[]];
  /** Finds the first syntax error in its output. */
  error: RegExp;
  /** Matches lines whose syntax an older version refuses, and the errors that say so. */
  newer?: RegExp;
}

const PYTHON_PARSE = `import ast, sys
try: ast.parse(open(sys.argv[1], "rb").read())
except SyntaxError as error: sys.exit("line %s: %s" % (error.lineno, error.msg))`;

const BASH: Compiler = {
  command: ['bash', '-O', 'extglob', '-n'],
  error: /line (?<line>\d+): (?<cause>(?:syntax error|unexpected).*)/,
};

const COMPILERS: Record<string, Compiler> = {
  sh: BASH,
  bash: BASH,
  py: {
    command: ['python3', '-I', '-S', '-c', PYTHON_PARSE],
    error: /^line (?<line>\d+): (?<cause>.*)/m,
    newer:
      /\b(?:r?[tf]|[tf]r)["']|^\s*(?:async +)?(?:def|class|type) +\w+ *\[|^\s*(?:type +\w+ *=|match\b|case\b|lazy +(?:import|from)\b|except\b *(?:\*|[^(]*,))|[[({]\s*\*.*\bfor\b|\[.*\*\w|f-string/im,
  },
  go: {
    command: ['gofmt', '-e', '-l'],
    error: /\.go:(?<line>\d+):\d+: (?<cause>.*)/,
    newer: /must have no type parameters/,
  },
  rs: {
    command: ['rustfmt', '--edition', '2021', '--check'],
    error: /^error\S*: (?<cause>(?!failed to resolve mod).*)\n\s*--> .*?:(?<line>\d+):\d+/m,
    newer:
      /&raw |\bunsafe +extern\b|\bsafe +(?:fn|static)\b|\buse *<|\bcr?#*"|\bgen\b|#\[unsafe|Async|edition|unstable/,
  },
  java: {
    command: ['javac', '-proc:none', '-XDshould-stop.ifError=PARSE', '-XDshould-stop.ifNoError=PARSE'],
    error: /\.java:(?<line>\d+): error: (?<cause>.*)/,
    newer:
      /\b(?:case|instanceof|sealed|permits|record|when|yield|_)\b|\bimport +module\b|\w\."|"""|preview|not supported|^class, interface/m,
  },
  rb: { command: ['ruby', '-c'], error: /\.rb:(?<line>\d+): (?<cause>syntax error.*)/ },
  php: { command: ['php', '-n', '-l'], error: /Parse error: +(?<cause>.*) in .* on line (?<line>\d+)/ },
};

const TIMEOUT_MS = 30_000;

/** Undefined if the parser is not installed, or may be too old for the line that it refuses. */
export async function askCompiler(path: string, text: string): Promise<SyntaxFault | 'valid' | undefined> {
  const extension = extensionOf(path);
  const compiler = Object.hasOwn(COMPILERS, extension) ? COMPILERS[extension] : undefined;
  if (!compiler || !findProgram(compiler.command[0])) return undefined;
  // Away from the project, whose settings could choose a toolchain or load a plugin.
  return withTempFolder('syntax', async (cwd) => {
    writeFileSync(join(cwd, `Target.${extension}`), text);
    const { exitCode, output, stderr } = await runProcess([...compiler.command, `Target.${extension}`], {
      cwd,
      timeoutMs: TIMEOUT_MS,
    });
    // rustfmt also exits 1 for a file that it would only format.
    if (exitCode === 0 || (exitCode === 1 && output.startsWith('Diff in') && !stderr)) return 'valid';
    const { line, cause } = compiler.error.exec(output)?.groups ?? {};
    if (!line || !cause) return undefined;
    const refused = text.split('\n')[Number(line) - 1] ?? '';
    return compiler.newer?.test(`${refused.slice(0, 500)}\n${cause}`) ? undefined : { line: Number(line), cause };
  });
}
