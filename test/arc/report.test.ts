import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../mcp-server/src/platform/browser.ts';
import { startClient } from '../support/client.ts';
import { connect, stoa } from '../support/product.ts';
import { JOB, makeProject, text } from './project.ts';

const MARKUP = '<img src=x onerror="document.title=1"> | **bold** \u001b[31m';

function loopOf(sizes: number[], prompt?: string) {
  const project = makeProject();
  project.session.schedule(JOB, '*/10 * * * *', prompt);
  for (const [index, lines] of sizes.entries())
    project.session.fire().wrote(`${index}.md`, text(lines)).wait(129).end().wait(465);
  return project;
}

test('the report of three iterations', async () => {
  const { stdout } = await loopOf([380, 190, 45]).arc();
  expect(stdout.replace(/\d{4}-\d\d-\d\dT\S+/g, 'TIME')).toMatchInlineSnapshot(`
    "# Cron Arc Audit — 0a1b2c3d

    - **Audited:** TIME
    - **Loop:** \`*/10 * * * *\` (quiet): Keep going
    - **Arc type:** DOCTRINAL
    - **Arc-type rationale:** 3 of 3 modified files match doctrinal patterns across iters 1–3
    - **Iterations:** 3
    - **Ran:** TIME to TIME
    - **Total LOC delta:** +615 / -0
    - **Total duration:** 00:06:42
    - **Total cost:** $0.02 for 20.1k tokens

    ## Per-Iteration Table

    | Iter | Tasks | Files+ | LOC Δ | Tools | Duration | Trend |
    | ---- | ----- | ------ | ----- | ----- | -------- | ----- |
    | 1    | 0     | 1      | +380  | 1     | 2m14s    | —     |
    | 2    | 0     | 1      | +190  | 1     | 2m14s    | ↓     |
    | 3    | 0     | 1      | +45   | 1     | 2m14s    | ↓↓    |

    ## LOC-per-Iteration Trend (ASCII)

    \`\`\`
    iter  effective lines
       1 |############################################## 380
       2 |####################### 190
       3 |##### 45
         +-----------------------+-----------------------+
         0                       200                     400
    \`\`\`

    ## Verdict

    **converging**. Effective lines fell by more than 20%, or were zero, for 2 steps (380 → 190 → 45); three in a row is saturation.

    ## Recommendation

    **lengthen-interval**. The job is overdue, so its session may be closed. If it still runs, run it every 20m instead of every 10m, with the schedule \`*/20 * * * *\`.

    ## Signals

    - **Tokens per surviving line:** 33 tokens for each line that the arc wrote and kept (615 lines).
    "
  `);
});

test('500 iterations fit a terminal and an MCP answer, and every one can be had', async () => {
  const { arc, repo, env } = loopOf(Array.from({ length: 500 }, (_, index) => 1 + (index % 30)));
  const { stdout } = await arc();
  const drawn = stdout.slice(stdout.indexOf('## Per-Iteration'), stdout.indexOf('## Verdict')).split('\n');
  expect(drawn.length).toBeLessThan(80);
  expect(drawn.filter((line) => line.length > 80)).toEqual([]);
  expect((await arc('--all')).stdout.match(/^\| \d+ /gm)).toHaveLength(500);

  const server = await connect(repo.root, { env });
  let page = await server.call('auditCronArc');
  expect(JSON.stringify(page).length).toBeLessThan(40_000);
  const { arc_type, verdict, recommendation, iterations } = page;
  while (page.next_before) {
    page = await server.call('computeIterationMetrics', { before: page.next_before });
    iterations.unshift(...page.iterations);
  }
  expect(iterations.map(({ iteration }) => iteration)).toEqual(Array.from({ length: 500 }, (_, index) => index + 1));
  expect(await server.call('detectSaturation', { arc_type, iterations })).toMatchObject({ verdict, recommendation });
});

test('classifyArc takes an arc or files, and the settings override it', async () => {
  const { repo, env } = loopOf([3, 2]);
  const server = await connect(repo.root, { env });
  expect(await server.call('classifyArc')).toMatchObject({ arc_type: 'DOCTRINAL', counts: { DOCTRINAL: 2 } });
  const files = { files: ['.\\rules\\api-discipline.md', 'src/a.ts'], commitMessages: ['fix: close a gap'] };
  expect((await server.call('classifyArc', files)).arc_type).toBe('BUG-FIXING');
  await expect(server.call('classifyArc', { ...files, cronId: JOB })).rejects.toThrow('either');
  repo.write({ '.stoa.json': '{"arc": {"type": "mixed", "buckets": {"meta": ["src/"]}}}' });
  expect(await server.call('classifyArc', files)).toMatchObject({ arc_type: 'MIXED', counts: { META: 1 } });
  repo.write({ '.stoa.json': '{"arc": {"gaurd": true}}' });
  expect(await stoa(repo.root, ['arc'], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('gaurd') });
});

test.skipIf(!findBrowser())('the page draws its charts, loads nothing, and keeps text as text', async () => {
  const { arc, repo } = loopOf([380, 190, 45], MARKUP);
  const { stdout } = await arc('--html', 'out/arc.html');
  expect(stdout).toContain(String.raw`\<img src=x onerror="document.title=1"> \| \*\*bold\*\*`);
  expect(stdout).not.toContain('\u001b');
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(repo.path('out/arc.html')).href);
  expect(requests).toHaveLength(1);
  expect(await page.locator('header dl').innerText()).toContain('<img src=x');
  const bars = page.getByRole('img', { name: 'Effective lines per iteration' }).locator('rect.accent');
  const heights = await bars.evaluateAll((rects) => rects.map((rect) => rect.getBoundingClientRect().height));
  expect(heights.map((height) => Math.round((height / heights[0]) * 380))).toEqual([380, 190, 45]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
});

test('in the real client the bare command needs no permission, and audits what the user typed', async () => {
  const { repo } = makeProject();
  repo.write({ 'a.md': text(3) }).commit('pass-4: write');
  const client = await startClient(repo.root);
  client.model.on(/<arguments>/, async (agent) => (await agent.stoa('auditCronArc', { arguments: '' })).report);
  const { result, permission_denials } = await client.run(
    String.raw`/audit-cron-arc --range HEAD --match 'pass-(\d+)'`,
  );
  expect(permission_denials).toEqual([]);
  expect(result).toContain('across iter 4');
});
