import { classifyPath } from '../../../code/files/classify.ts';
import { countLines } from '../../../code/files/content.ts';
import { plural, someOf } from '../../../platform/text.ts';
import type { Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import { type Chunk, isFolder } from '../../model/run.ts';
import { factsOf, importedEntries } from '../../queue/text/facts.ts';
import { exportsOf } from './checks.ts';
import { linkTo, MAX_DESCRIBED } from './folder.ts';
import { CODE_TOPICS, noteHeader, type Shape, shapeOf, TEXT_TOPICS, type Topic } from './note.ts';
import { topFolder } from './signpost.ts';

const SHOWN_EXPORTS = 150;
const SHOWN_IMPORTS = 10;

const headings = (topics: Topic[]): string => topics.map(({ heading }) => `## ${heading}`).join(', ');

export const INSTRUCTIONS = `Write a note from which a programmer could remake the source or change it safely. Read the whole source first. Search the project for its callers and tests before you write about them.

A note is Markdown. It starts with the front matter in its brief, then \`# <source_path>\`, then the sections of its shape:
- code: ${headings(CODE_TOPICS)}. Write "None." under a heading where that is the fact.
- text: ${headings(TEXT_TOPICS)}.
- short: one to three sentences on what the file is for and what it exports. No sections.
- folder: ## Purpose, ## Contents (a link to each child, with what it is for), ## How the parts work together. With one child, two sentences and its link, and no sections. The children are those in scope, and the folder may hold more.

Code checks the note against the parsed source. Name every export. Put names and paths in backticks, spelled as the project spells them: each must exist, and so must each line number. A name that the project never uses, such as another function of a library, goes without backticks and parentheses. Give paths from the project's root, and cite a line as \`path:12\`. End with a full stop. A placeholder, an unfinished sentence or a copy of another note is refused.

Add a Mermaid flowchart, sequence diagram or class diagram only where it shows more than the prose. Label each box with a path or a symbol. An arrow says that its start imports or calls its end directly, and code checks each one. Draw any other link dotted, with a label that says what it is.`;

export const REVIEW_GUIDE = `Code has checked that each note has the sections that it needs (none for a small file or a folder with one child), names every export, and cites only what exists, apart from the names and arrows in an item's brief. You judge whether it is true and useful. Read the note and its source (for a folder, the children's notes). Accept it if its claims match the source and a programmer could change the file safely from it. Reject it for a false claim, for missing main behaviour, or for generic text that would fit any file. Style alone is no reason to reject.`;

export function shapeFor({ entry, text }: Work): Shape {
  return shapeOf(entry, text, classifyPath(entry.path).isCode || text.startsWith('#!'));
}

export function isOverview({ entry, manifest }: Work): boolean {
  return isFolder(entry) && entry.path === topFolder(manifest)?.path;
}

function exportsLine(names: string[]): string | false {
  return names.length > 0 && `Exports to name: ${someOf(names, SHOWN_EXPORTS)}.`;
}

function folderLines({ entry, manifest }: Work): string[] {
  const children = manifest.childrenOf(entry);
  const links = children.slice(0, MAX_DESCRIBED).map((child) => `- ${linkTo(entry, child)}`);
  const task =
    children.length > MAX_DESCRIBED
      ? `It has ${children.length} children; these are the first. Describe the kinds and link the main ones. Links to the rest are added for you.`
      : 'Copy each of these links into it:';
  return [`Shape: folder. Build it from the children's notes; the links are relative to your note. ${task}`, ...links];
}

export async function fileBrief(work: Work): Promise<string> {
  const { entry, text, manifest } = work;
  const shape = shapeFor(work);
  const header = `Front matter:\n${noteHeader(entry)}`;
  if (shape === 'folder') {
    const overview = isOverview(work) ? await (await import('./system/brief.ts')).overviewBrief(work) : [];
    return [...folderLines(work), ...overview, header].join('\n');
  }
  const facts = await factsOf(entry, text);
  const imported = importedEntries(manifest, entry, facts?.imports ?? []).filter(({ mark }) => mark !== '[ ]');
  const notes = imported.slice(0, SHOWN_IMPORTS).map(({ targets }) => showPath(targets[0] ?? ''));
  return [
    `Shape: ${shape}. The source has ${plural(countLines(text), 'line')}.`,
    exportsLine(exportsOf(entry, facts)),
    notes.length > 0 && `Notes on what it imports, for context: ${notes.join(', ')}`,
    header,
  ]
    .filter(Boolean)
    .join('\n');
}

export async function chunkBrief({ entry, text }: Work, { startLine, endLine }: Chunk): Promise<string> {
  return [
    'Write a report on these lines in plain Markdown, with no front matter or fixed sections: what they define, how they work, their state, side effects and risks. Another worker builds the note from the reports alone.',
    exportsLine(exportsOf(entry, await factsOf(entry, text), startLine, endLine)),
  ]
    .filter(Boolean)
    .join('\n');
}
