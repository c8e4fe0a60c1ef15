// `--source DIR --target DIR` measures accuracy on real translations instead; `--term WORD`, `--seed N`, `--misses`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import { checkPaths } from '../mcp-server/src/learn/modes/translate/check-paths.ts';
import { inTurns, option, report, scale, scratchFolder } from './measure.ts';
import { measureAccuracy } from './translate/accuracy.ts';

const ENGLISH = [
  'Step',
  'The server reads the whole file before it answers, and then it waits for the next one.',
  'first',
];
const FRENCH = ['Étape', 'Le serveur lit tout le fichier avant de répondre, puis il attend le suivant.', 'premier'];

function page([heading, sentence, word]: string[], sections: number): string {
  const section = (_: unknown, n: number): string =>
    [
      `## ${heading} ${n} {#step-${n}}`,
      `${sentence} **${word}** \`read(${n})\`, [${word}](#step-${n >> 1}). ${sentence}`,
      `- ${sentence}\n- [${word}](https://example.com/${n})`,
      `:::tip\n${sentence}\n:::`,
      `| ${word} | n |\n| --- | --: |\n| \`a\` | ${n} |`,
      `\`\`\`js\nconst value = read(${n});\n\`\`\``,
    ].join('\n\n');
  return `---\ntitle: ${heading}\n---\n\n${Array.from({ length: sections }, section).join('\n\n')}\n`;
}

/** Processor time, which other programs disturb less than the clock. */
async function milliseconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function pairOf(sections: number): { bytes: number; parse(): Promise<number>; validate(): Promise<number> } {
  const cwd = scratchFolder();
  const [source, target] = [join(cwd, 'en.md'), join(cwd, 'fr.md')];
  const texts = [page(ENGLISH, sections), page(FRENCH, sections)] as const;
  writeFileSync(source, texts[0]);
  writeFileSync(target, texts[1]);
  const context = { cwd, project: { root: cwd, gitDir: null }, signal: new AbortController().signal, progress() {} };
  const options = {
    extensions: [gfm(), frontmatter()],
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown()],
  };
  return {
    bytes: Buffer.byteLength(texts[0]),
    parse: () => milliseconds(() => texts.map((text) => fromMarkdown(text, options))),
    validate: () =>
      milliseconds(async () => {
        const { problems } = await checkPaths({ source, target, code: 'exact', links: 'exact' }, context);
        if (problems[0]) throw new Error(`A sound translation was refused: ${problems[0].message}`);
      }),
  };
}

async function measureSpeed(): Promise<void> {
  const [small, large] = [pairOf(50 * scale), pairOf(500 * scale)];
  for (let warmUp = 0; warmUp < 3; warmUp++) await small.validate();
  const few = await inTurns(11, { parse: small.parse, validate: small.validate });
  const many = await inTurns(3, { parse: large.parse, validate: large.validate });
  for (const [{ bytes }, { parse, validate }] of [
    [small, few],
    [large, many],
  ] as const) {
    const detail = `${validate.toFixed(0)} ms against ${parse.toFixed(0)} ms`;
    report(`validation against parsing both files, ${Math.round(bytes / 1024)} KiB each`, validate / parse, {
      atMost: 1.3,
      detail,
    });
  }
  report('time per byte at ten times the size', many.validate / large.bytes / (few.validate / small.bytes), {
    atMost: 1.3,
  });
  console.log('Accuracy was not measured: it needs real translations, as --source DIR --target DIR.');
}

const [source, target] = [option('source'), option('target')];
if (source && target) measureAccuracy(source, target);
else await measureSpeed();
