// Probes that run a command or a script to its end.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CommandRun } from '../../../evidence/command.ts';
import { causeIn, describeEnd, died, tailOf } from '../../../evidence/output.ts';
import { withTempFolder } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { shellWord } from '../../../platform/shell-quote.ts';
import { printable } from '../../../platform/text.ts';
import type { Library } from '../commands/command.ts';
import { python } from '../commands/python.ts';
import type { Sources } from '../commands/sources.ts';
import { machineFault, missingInOutput } from '../dependencies/symptoms.ts';
import { type Launch, runToEnd } from '../launch.ts';
import { lacksText, type ProbeResult, type SmokeContext } from './probe.ts';

interface Expected {
  expectExit?: number;
  expectText?: string;
}

interface Consumer {
  /** The least script that imports the library. */
  script(name: string): string;
  /** Writes a project that depends on the library into `scratch`, and gives the command that runs it. */
  prepare(scratch: string, script: string, name: string, library: string): string;
}

const NEEDS_TERMINAL = /EOFError|not a (tty|terminal)|setRawMode|Inappropriate ioctl|_curses\.error|Raw mode is not/i;

function written(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return shellWord(path);
}

const CONSUMERS: Record<Library['language'], Consumer> = {
  javascript: {
    script: (name) => `console.log(Object.keys(await import('${name}')).join(' '));\nprocess.exit(0);`,
    prepare(scratch, script, name, library) {
      const link = join(scratch, 'node_modules', name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(library, link, 'junction');
      return `node ${written(join(scratch, 'smoke.mjs'), script)}`;
    },
  },
  python: {
    script: (name) => `import ${name}\nprint(*[name for name in dir(${name}) if name[0] != '_'])`,
    prepare: (scratch, script) => `${python()} ${written(join(scratch, 'stoa_smoke.py'), script)}`,
  },
  go: {
    script: (name) => `package main\n\nimport _ "${name}"\n\nfunc main() {}\n`,
    prepare: (scratch, script) => `go run ${written(join(scratch, 'main.go'), script)}`,
  },
  rust: {
    // A crate's library may have another name than its package, and Cargo links it either way.
    script: () => 'fn main() {}\n',
    prepare(scratch, script, name, library) {
      written(join(scratch, 'src', 'main.rs'), script);
      const manifest = `[package]\nname = "stoa-smoke"\nversion = "0.0.0"\nedition = "2021"\n[workspace]\n[dependencies]\n${name} = { path = ${JSON.stringify(library)} }\n`;
      return `cargo run -q --manifest-path ${written(join(scratch, 'Cargo.toml'), manifest)}`;
    },
  },
};

export function judgeExit(result: CommandRun, { expectExit = 0, expectText }: Expected, sources: Sources): ProbeResult {
  const output = tailOf(result.output);
  const fault = machineFault(result, sources);
  if (fault) return { outcome: 'inconclusive', detail: fault, output };
  const absent = lacksText(expectText, printable(result.unmasked.output));
  if (result.exitCode === expectExit && !died(result)) {
    return {
      outcome: absent ? 'failed' : 'passed',
      detail: `exited ${expectExit}${absent ? `; ${absent}` : ''}`,
      output,
    };
  }
  if (NEEDS_TERMINAL.test(output)) return { outcome: 'inconclusive', detail: 'it needs a terminal, or input', output };
  return {
    outcome: died(result) ? 'crashed' : 'failed',
    detail: `${describeEnd(result)}: ${causeIn(result.output)}`,
    output,
    missing: missingInOutput(result.output),
  };
}

export async function probeCommand(probe: Launch & Expected, setting: SmokeContext): Promise<ProbeResult> {
  const { sources, signal, timeoutMs, copyEnv } = setting;
  const result = await runToEnd(
    sources.root,
    { timeoutMs, copyEnv, ...probe, env: { ...setting.env, ...probe.env } },
    signal,
  );
  return { ...judgeExit(result, probe, sources), printed: printable(result.unmasked.output), status: result.exitCode };
}

/** Uses the library as its users would: by name, from outside the project. */
export async function probeImport(
  { language, name }: Library,
  cwd: string,
  probe: Expected & { script?: string },
  setting: SmokeContext,
): Promise<ProbeResult> {
  return withTempFolder('import', (scratch) => {
    const { script, prepare } = CONSUMERS[language];
    const command = prepare(scratch, probe.script ?? script(name), name, resolveInside(setting.sources.root, cwd));
    return probeCommand({ command, cwd, expectText: probe.expectText }, setting);
  });
}
