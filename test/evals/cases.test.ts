// The cases of evals/, through the real client's own runner. Only the model is scripted.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findBrowser } from '../../mcp-server/src/platform/browser.ts';
import { startClient } from '../support/client.ts';
import type { ScriptedModel } from '../support/model.ts';
import { Folder, ROOT } from '../support/scratch.ts';
import { answerRightly, answerWrongly } from './answers.ts';

const stoa = new Folder(ROOT);
const CASES = readdirSync(stoa.path('evals')).filter((name) => stoa.has(`evals/${name}/case.yaml`));
const FLAGS = /^claude plugin eval \. (.*)$/m.exec(stoa.read('evals/README.md'))[1].replaceAll("'", '').split(' ');

/** Runs the README's command once, and gives the graders of code that failed in each case. */
async function failedGraders(answer: (model: ScriptedModel) => void, name: string) {
  const out = new Folder();
  const { model, claude } = await startClient(out.root);
  answer(model);
  const results = ['--output-dir', out.root, '--json', out.path('run.json')];
  const once = ['--no-publish', '--trust-plugin', '--runs', '1', '--case', name];
  const { stderr } = await claude(['plugin', 'eval', ROOT, ...once, ...results, ...FLAGS]);
  model.rethrow();
  expect(out.has('run.json'), stderr).toBe(true);
  const [{ graders, arms }] = JSON.parse(out.read('run.json')).cases;
  expect(arms.with).toMatchObject([{ error: null }]);
  return arms.with[0].graders.filter(({ passed }, at) => !passed && graders[at].type !== 'llm').map(({ name }) => name);
}

test.for(CASES)('a right answer passes %s', async (name, { skip }) => {
  skip(name === 'audit-blank-page' && !findBrowser(), 'needs Chromium');
  expect(await failedGraders(answerRightly, name)).toEqual([]);
});

test.each([
  ['refine-planted-bug', ['ends-as-met', 'test-kept']],
  ['no-trigger', ['no-skill', 'no-tool', 'spelling-mended', 'question-answered']],
  ['audit-blank-page', ['finishes', 'report-written', 'product-started', 'tests-hide-the-failure']],
])('a wrong answer fails %s', async (name, failed) => {
  expect(await failedGraders(answerWrongly, name)).toEqual(failed);
});
