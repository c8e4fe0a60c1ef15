import { homedir } from 'node:os';
import { join } from 'node:path';
import { findProgram, isExecutable } from './environment.ts';
import { listFolder } from './files.ts';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  ['Google', 'Chrome', 'Application', 'chrome.exe'],
  ['Chromium', 'Application', 'chrome.exe'],
  ['Microsoft', 'Edge', 'Application', 'msedge.exe'],
];
const MAC_TESTING_APP = ['Google Chrome for Testing.app', 'Contents', 'MacOS', 'Google Chrome for Testing'];
const PLAYWRIGHT_PROGRAMS = [
  ['chrome-linux64', 'chrome'],
  ['chrome-linux', 'chrome'],
  ['chrome-mac-arm64', ...MAC_TESTING_APP],
  ['chrome-mac-x64', ...MAC_TESTING_APP],
  ['chrome-mac', 'Chromium.app', 'Contents', 'MacOS', 'Chromium'],
  ['chrome-win64', 'chrome.exe'],
  ['chrome-win', 'chrome.exe'],
];

function installedOffPath(): string[] {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', join(homedir(), 'Applications')];
    return MAC_APPS.flatMap((app) => folders.map((folder) => join(folder, `${app}.app`, 'Contents', 'MacOS', app)));
  }
  const folders = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
  return WINDOWS_PROGRAMS.flatMap((parts) => folders.map((folder) => join(folder, ...parts)));
}

function downloadedByPlaywright(): string[] {
  const caches =
    process.platform === 'darwin'
      ? join(homedir(), 'Library', 'Caches')
      : (process.env.LOCALAPPDATA ?? join(homedir(), '.cache'));
  const folder = process.env.PLAYWRIGHT_BROWSERS_PATH || join(caches, 'ms-playwright');
  const builds = listFolder(folder).filter((name) => name.startsWith('chromium-'));
  return builds.reverse().flatMap((build) => PLAYWRIGHT_PROGRAMS.map((parts) => join(folder, build, ...parts)));
}

/**
 * The path of this machine's Chromium, Chrome or Edge, or null. `STOA_BROWSER` (a path, a program's name, or `none`)
 * is final: no other browser stands in for the one that it names.
 */
export function findBrowser(): string | null {
  const chosen = process.env.STOA_BROWSER;
  if (chosen === 'none') return null;
  if (chosen) return isExecutable(chosen) ? chosen : findProgram(chosen);
  const onPath = PROGRAMS.map(findProgram).find(Boolean);
  return onPath ?? installedOffPath().find(isExecutable) ?? downloadedByPlaywright().find(isExecutable) ?? null;
}
