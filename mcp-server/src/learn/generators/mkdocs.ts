import { posix } from 'node:path';
import { parseDocument } from 'yaml';
import { asRecord } from '../../platform/collections.ts';
import { besideLanguageFolder, type Site, type SiteFolder, under } from './site.ts';

/** The settings of mkdocs-static-i18n. Plugins may be a list or a mapping. */
function i18nSettings(plugins: unknown): Record<string, unknown> | undefined {
  const holder = [plugins].flat().find((plugin) => plugin === 'i18n' || 'i18n' in asRecord(plugin));
  return holder === undefined ? undefined : asRecord(asRecord(holder).i18n);
}

export function readMkDocs(folder: SiteFolder): Site | undefined {
  const config = folder.find(/^mkdocs\.ya?ml$/);
  if (!config) return undefined;
  const text = folder.read(config).replace(/^\s*#.*/gm, '');
  const document = parseDocument(text, { logLevel: 'silent' });
  const settings = asRecord(document.errors.length === 0 && document.toJS({ maxAliasCount: -1 }));
  const docs = folder.path(typeof settings.docs_dir === 'string' ? settings.docs_dir : 'docs');
  const i18n = i18nSettings(settings.plugins);
  const listed = Array.isArray(i18n?.languages)
    ? i18n.languages.map(asRecord)
    : Object.keys(asRecord(i18n?.languages)).map((locale): Record<string, unknown> => ({ locale }));
  const defaultLanguage = String(listed.find((each) => each.default)?.locale ?? i18n?.default_language ?? 'en');
  const inFolders = i18n?.docs_structure === 'folder';
  const bySuffix = { sourceRoot: docs, targetPattern: under(docs, '@stem.@lang.md') };
  const sourceRoot = inFolders ? under(docs, defaultLanguage) : docs;
  // Without the plugin, each language may be a site of its own, as docs/en and docs/fr.
  const byFolder = inFolders || !i18n ? besideLanguageFolder(sourceRoot, defaultLanguage) : undefined;
  return {
    generator: 'MkDocs',
    config,
    published: [docs],
    sections: () => [byFolder ?? bySuffix],
    defaultLanguage,
    languages: listed.map(({ locale }) => String(locale)),
    ids: /slugify:.*(pymdownx|unicode)/.test(text) ? 'mkdocs-unicode' : 'mkdocs',
    // An inherited file is not read, and usually holds the extensions.
    bracedIds: /\b(attr_list|INHERIT)\b|(\.|- )extra\s*$/m.test(text),
    keeps: i18n || byFolder ? 'all' : 'none',
    prefixesLinks: false,
    addLanguage: (language) =>
      i18n
        ? `add "locale: ${language}" to the languages of the i18n plugin`
        : `add the plugin mkdocs-static-i18n with "locale: ${language}", or build the language as a site of its own`,
    leaveOut: (path) => `add /${posix.relative(docs, path)}/ to exclude_docs`,
  };
}
