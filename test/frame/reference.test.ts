import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { tools } from '../../mcp-server/src/mcp/catalog.ts';
import { listTools } from '../../mcp-server/src/mcp/tools.ts';
import { parseFrontMatter } from '../../mcp-server/src/platform/front-matter.ts';
import { preApprovedTools } from '../../mcp-server/src/workflow/permissions.ts';
import { toolReference } from '../../scripts/tool-reference.ts';
import { sourceFiles } from '../support/checkout.ts';
import { ROOT } from '../support/scratch.ts';

const read = (name: string) => readFileSync(join(ROOT, name), 'utf8');
const prompts = sourceFiles().filter((name) => /^(commands|skills|agents)\/.*\.md$/.test(name));
const headed = prompts.filter((name) => !name.includes('/references/'));
const frontMatter = (name: string) => parseFrontMatter(read(name)).data;
const toolNames = tools.map(({ name }) => name);

test('docs/tools.md is current (npm run docs)', async () => {
  await expect(toolReference()).toMatchFileSnapshot(join(ROOT, 'docs/tools.md'));
});

test('the package and the plugin have one version, and the root manifest is the real one', () => {
  expect(JSON.parse(read('plugin.json'))).toEqual(JSON.parse(read('.claude-plugin/plugin.json')));
  expect(JSON.parse(read('plugin.json')).version).toBe(JSON.parse(read('package.json')).version);
});

test('every tool is strict, described and named once', () => {
  expect(new Set(toolNames).size).toBe(toolNames.length);
  for (const { name, description, inputSchema } of listTools()) {
    const undescribed = Object.entries(inputSchema.properties ?? {}).filter(([, field]) => !field.description);
    expect([name, inputSchema.additionalProperties, undescribed]).toEqual([name, false, []]);
    expect(description.length, name).toBeLessThanOrEqual(2048);
  }
});

describe('commands, skills and agents', () => {
  const fieldNames = new Set(JSON.stringify(listTools()).match(/(?<=")\w+(?=":)/g));
  const verbs = new Set(toolNames.map((name) => /^[a-z]+/.exec(name)[0]));

  test.each(prompts)('%s names only tools, skills, agents and pages that exist', (name) => {
    const text = read(name);
    const prefixed = text.match(new RegExp(`(?<=${TOOL_PREFIX})\\w+`, 'g')) ?? [];
    const toolLike = [...text.matchAll(/`([a-z]+)[A-Z]\w*`/g)]
      .filter(([, verb]) => verbs.has(verb))
      .map(([word]) => word.slice(1, -1))
      .filter((word) => !fieldNames.has(word));
    expect([...prefixed, ...toolLike].filter((word) => !toolNames.includes(word))).toEqual([]);

    const parts = headed.map((file) => file.replace(/(\/SKILL)?\.md$/, '').split('/')[1]);
    expect((text.match(/(?<=\bstoa:)[a-z][a-z-]*/g) ?? []).filter((part) => !parts.includes(part))).toEqual([]);
    const pages = text.match(/references\/[\w-]+\.md/g) ?? [];
    expect(pages.filter((page) => !prompts.some((file) => file.endsWith(page)))).toEqual([]);
  });

  test('a skill shares no name with a command, and approves no tool', () => {
    const commands = headed.filter((name) => name.startsWith('commands/')).map((name) => name.slice(9, -3));
    for (const skill of headed.filter((name) => name.startsWith('skills/'))) {
      expect(commands).not.toContain(frontMatter(skill).name);
      expect(frontMatter(skill)).not.toHaveProperty('allowed-tools');
    }
  });

  test.each(['refine-loop', 'audit-cron-arc', 'epictetus', 'learn-cron-builder'])(
    '/%s works by its bare name, and approves no shell, no edit and no tool that runs a command',
    (command) => {
      const { name, 'allowed-tools': allowed } = frontMatter(`commands/${command}.md`);
      expect(name).toBe(command);
      expect(preApprovedTools(command)).toEqual(allowed);
      const runners = ['startRefineLoop', 'runTests', 'smokeTest', 'scheduleLearn'];
      expect(allowed.filter((tool) => runners.includes(tool.slice(TOOL_PREFIX.length)))).toEqual([]);
    },
  );
});
