// Commands that someone wrote down: in a Makefile, a compose file or the README.
import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { asRecord } from '../../../platform/collections.ts';
import { type Finder, kindOfCommand, readManifest } from './command.ts';
import { filesNamed } from './sources.ts';

export const COMPOSE_FILE = /^(docker-)?compose\.ya?ml$/;
export const README_FILE = /^readme(\.(md|markdown|rst|txt))?$/i;

const TEST_LINE =
  /^((npm|pnpm|yarn|bun)( run)? test|(python3? -m |(uv|poetry) run )?(pytest|unittest)|(go|cargo|deno|dotnet|mix|swift|make) test|node --test|(bundle exec )?rspec|ctest)\b/;
const START_LINE =
  /^((npm|pnpm|yarn|bun)( run)? (start|dev|serve)\b|(node|deno run|bun|ruby|php|java -jar|go run|cargo run|dotnet run|uvicorn|gunicorn|flask|streamlit run|(uv|poetry) run|python3?)( |$))/;
// Installing, publishing, and lines with a blank for the reader to fill in.
const NOT_A_START = /\b(pip|venv|install|setup|build|twine|lint|deploy|publish|migrate|version)\b|[<>[\]|]|\.\.\.|\\$/;

export const findMakeCommands: Finder = (sources, found) => {
  for (const source of filesNamed(sources, /^(GNUm|M|m)akefile$/, 0)) {
    const rules = sources.read(source).matchAll(/^([\w-]+) *:(?!:?=).*((?:\n\t.*)*)/gm);
    const recipes = new Map([...rules].map(([, target, recipe]) => [target, recipe ?? '']));
    const test = ['test', 'tests', 'check'].find((target) => recipes.has(target));
    if (test) found.test.push({ command: `make ${test}`, cwd: '.', source });
    for (const target of ['dev', 'run', 'start', 'serve']) {
      const recipe = recipes.get(target);
      if (recipe === undefined || /\binstall\b/.test(recipe)) continue;
      found.start.push({ command: `make ${target}`, cwd: '.', source, kind: kindOfCommand(recipe) });
    }
  }
};

function publishedPort(entry: unknown): number[] {
  const text = String(asRecord(entry).published ?? entry).replace(/\$\{\w+:?-(\d+)\}/g, '$1');
  const port = Number(entry instanceof Object ? text : text.split(':').at(-2));
  return Number.isInteger(port) && port > 0 ? [port] : [];
}

export const findComposeCommands: Finder = (sources, found) => {
  for (const source of filesNamed(sources, COMPOSE_FILE, 1)) {
    const file = readManifest(sources, source, (text) => parseYaml(text, { merge: true }), found.problems);
    // A file of ready-made images only supplies the product's databases.
    const built = Object.values(asRecord(file.services))
      .map(asRecord)
      .filter((service) => service.build);
    if (built.length === 0) continue;
    const ports = built.flatMap(({ ports }) => (Array.isArray(ports) ? ports.flatMap(publishedPort) : []));
    found.start.push({
      command: 'docker compose up --build',
      cwd: posix.dirname(source),
      source,
      kind: 'server',
      ports,
    });
  }
};

export const findReadmeCommands: Finder = (sources, found) => {
  for (const source of filesNamed(sources, README_FILE, 0)) {
    const code = sources.read(source).matchAll(/^ *```(.*)\n([\s\S]*?)^ *```|^(?: {4}|\t)(.+)|`([^`\n]+ [^`\n]+)`/gm);
    for (const [, language = '', ...texts] of code) {
      if (!/^(sh|bash|zsh|shell|console|text|powershell|cmd|)$/i.test(language.trim())) continue;
      let cwd = '.';
      for (const line of texts.join('').split(/\n|&&/)) {
        const command = line.replace(/^\s*[$>] | #.*/g, '').trim();
        const folder = /^cd ([\w./-]+)$/.exec(command)?.[1];
        if (folder) cwd = [posix.join(cwd, folder), posix.normalize(folder)].find(sources.exists) ?? cwd;
        else if (TEST_LINE.test(command)) found.test.push({ command, cwd, source });
        else if (START_LINE.test(command) && command.includes(' ') && !NOT_A_START.test(command)) {
          found.start.push({ command, cwd, source, kind: kindOfCommand(command) });
        }
      }
    }
  }
};
