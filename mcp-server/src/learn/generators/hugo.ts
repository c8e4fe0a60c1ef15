import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { asRecord } from '../../platform/collections.ts';
import { besideLanguageFolder, type Site, type SiteFolder, type SiteSection, under } from './site.ts';

type Settings = Record<string, unknown>;

const ENDINGS = ['toml', 'yaml', 'yml', 'json'];

/** Hugo ignores the letter case of keys. */
function lowerKeys(value: unknown): Settings {
  return Object.fromEntries(Object.entries(asRecord(value)).map(([key, each]) => [key.toLowerCase(), each]));
}

function readSettings(folder: SiteFolder, path: string | undefined): Settings {
  if (!path) return {};
  try {
    const text = folder.read(path);
    return lowerKeys(path.endsWith('.toml') ? parseToml(text) : parseYaml(text, { logLevel: 'silent' }));
  } catch {
    // Hugo itself reports a broken file. Its defaults are the best guess.
    return {};
  }
}

export function readHugo(folder: SiteFolder): Site | undefined {
  const inConfigFolder = (name: string): string | undefined =>
    folder.names.includes('config')
      ? ENDINGS.map((ending) => folder.path('config/_default', `${name}.${ending}`)).find((path) => folder.has(path))
      : undefined;
  const generic = folder.find(/^config\.(toml|ya?ml|json)$/);
  const config =
    folder.find(/^hugo\.(toml|ya?ml|json)$/) ??
    inConfigFolder('hugo') ??
    inConfigFolder('config') ??
    (generic && folder.names.includes('content') && /baseURL/i.test(folder.read(generic)) ? generic : undefined);
  if (!config) return undefined;
  const settings = readSettings(folder, config);
  const languages = { ...lowerKeys(settings.languages), ...readSettings(folder, inConfigFolder('languages')) };
  const defaultLanguage = String(settings.defaultcontentlanguage ?? 'en');
  const ownFolder = (language: string): string | undefined => {
    const { contentdir } = lowerKeys(languages[language.toLowerCase()]);
    return typeof contentdir === 'string' ? folder.path(contentdir) : undefined;
  };
  const content = folder.path(String(settings.contentdir ?? 'content'));
  const mounted = under(content, defaultLanguage);
  const sourceRoot = ownFolder(defaultLanguage) ?? (folder.has(mounted) ? mounted : content);
  const sectionFor = (language: string): SiteSection => {
    const own = ownFolder(language);
    if (own && own !== sourceRoot) return { sourceRoot, targetPattern: `${own}/@path` };
    return (
      besideLanguageFolder(sourceRoot, defaultLanguage) ?? {
        sourceRoot,
        targetPattern: under(sourceRoot, '@stem.@lang.md'),
      }
    );
  };
  return {
    generator: 'Hugo',
    config,
    published: [content, sourceRoot],
    sections: (language) => [sectionFor(language)],
    defaultLanguage,
    languages: Object.keys(languages),
    ids: 'github',
    bracedIds: true,
    keeps: 'all',
    prefixesLinks: false,
    addLanguage: (language) => {
      const { targetPattern } = sectionFor(language);
      const own = posix.relative(folder.path(), posix.dirname(targetPattern.replace('@lang', language)));
      return `add ${language} to languages${targetPattern.endsWith('@path') ? `, with the contentDir ${own}` : ''}`;
    },
    leaveOut: (path) => `add "${path}/" to ignoreFiles`,
  };
}
