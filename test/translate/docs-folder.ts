// A small docs folder, and a phrase book that stands in for a translator.
import { expect } from 'vitest';
import { connect } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';

export const DOCS = {
  'LICENSE.md': '# Licence\n',
  'img/c.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]),
  'docs/nav.json': '{}\n',
  'docs/index.md':
    '---\ntitle: Welcome\n---\n\n# Welcome\n\nOpen Acme Translator, then see [the setup](guide.md#setup).\n\n![A chart](../img/c.png)\n\n[Licence](../LICENSE.md) [Welcome](#welcome) [Options](?q=1)\n',
  'docs/guide.md':
    '# Guide\n\nThe server reads every file first.\n\n## Setup\n\nCopy the settings and run `serve`.\n\n```sh\n# start\nserve\n```\n\n## Options\n\nThe port is the only option.\n',
};

const PHRASES = {
  'Open Acme Translator, then see': 'Ouvrez Acme Translator, puis voyez',
  'the setup': 'la mise en place',
  'A chart': 'Un graphique',
  'The server reads every file first.': 'Le serveur lit d’abord chaque fichier.',
  'Copy the settings and run': 'Copiez les réglages et lancez',
  'The port is the only option.': 'Le port est la seule option.',
  'The host is an option too.': 'L’hôte est aussi une option.',
  Welcome: 'Bienvenue',
  Setup: 'Installation',
};

/** Follows the brief: each heading that it names gets its anchor. */
export function translated(source: string, brief = '') {
  const anchors = new Map(
    [...brief.matchAll(/^- line \d+, `(.*)`: (<a .*|\\?\{#.*)$/gm)].map(([, title, tag]) => [title, tag]),
  );
  const anchored = source.replace(/^#+ (.*)$/gm, (line, title) =>
    anchors.has(title) ? `${line} ${anchors.get(title)}` : line,
  );
  return Object.entries(PHRASES).reduce((text, [english, french]) => text.replaceAll(english, french), anchored);
}

export async function lockDocs(files = {}, request = {}) {
  const repo = makeRepo({ ...DOCS, ...files });
  const { call } = await connect(repo.root);
  const locked = await call('lockManifest', {
    mode: 'translate',
    scope: ['docs/**'],
    targetLanguage: 'fr',
    ...request,
  });
  const claim = async () => (await call('claimWork', { worker: 'w', limit: 20 })).items;
  const submit = (item, text) => {
    repo.write({ [item.target_artifact]: text });
    return call('submitWork', { worker: 'w', sourceId: item.source_id });
  };
  const sound = (item) => {
    const [, from = 1, to] = /read only lines (\d+)-(\d+)/.exec(item.brief) ?? [];
    const lines = repo.read(item.source_path).match(/.*\n/g);
    return translated(lines.slice(from - 1, to).join(''), item.brief);
  };
  /** Translates and accepts all that is open, and gives the items. */
  async function finish() {
    const done = [];
    for (let items = await claim(); items.length > 0; items = await claim()) {
      for (const item of items) {
        const text = item.brief.includes('are joined in the target') ? repo.read(item.target_artifact) : sound(item);
        expect((await submit(item, text)).problems).toEqual([]);
      }
      done.push(...items);
    }
    for (const { source_id: sourceId } of (await call('listReviews', { limit: 100 })).items) {
      expect(await call('reviewWork', { sourceId, accept: true })).toMatchObject({ mark: '[x]' });
    }
    return done;
  }
  return { repo, call, locked, claim, submit, sound, finish };
}
